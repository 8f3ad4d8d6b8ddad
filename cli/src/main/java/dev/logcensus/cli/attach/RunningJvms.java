package dev.logcensus.cli.attach;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Lists the JVMs of this machine from files alone, so that none of them notices. */
public final class RunningJvms {
  /**
   * One JVM.
   *
   * @param main its class, or its jar without the folder
   */
  public record Entry(ProcessHandle process, String user, String main) {}

  private RunningJvms() {}

  /** Returns all but this command's own, by pid. */
  public static List<Entry> list() {
    Map<Long, String> announced = LocalProcess.VISIBLE ? Map.of() : JdkAttach.announced();
    List<Entry> jvms = new ArrayList<>();
    for (ProcessHandle handle : ProcessHandle.allProcesses().sorted().toList()) {
      LocalProcess process = new LocalProcess(handle.pid());
      if (!process.equals(LocalProcess.SELF)
          && (LocalProcess.VISIBLE ? process.isJvm() : announced.containsKey(handle.pid()))) {
        // In an announcement, all after the first space may be an argument.
        String main =
            LocalProcess.VISIBLE
                ? new JvmOptions(process).main()
                : announced.getOrDefault(handle.pid(), "").replaceFirst("(?s)\\s.*", "");
        jvms.add(
            new Entry(
                handle,
                handle.info().user().orElseGet(process::uid),
                main.replaceFirst(".*[/\\\\]", "")));
      }
    }
    return jvms;
  }
}
