package dev.logcensus.cli.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.tools.attach.VirtualMachine;
import dev.logcensus.cli.console.CommandFailure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;

/** Attaches through the JDK's own module, on systems that have no /proc. */
record JdkAttach(long pid) implements AttachChannel {
  /** Returns the command lines of the JVMs that announce themselves, by pid. Reads files only. */
  static Map<Long, String> announced() {
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw CommandFailure.input(
          "this Java runtime (%s) lacks the module jdk.attach, which finds local JVMs on this system. Run logcensus with a full JDK (set JAVA_HOME), or give an address."
              .formatted(System.getProperty("java.home")));
    }
    Map<Long, String> commands = new HashMap<>();
    VirtualMachine.list().forEach(jvm -> commands.put(Long.valueOf(jvm.id()), jvm.displayName()));
    return commands;
  }

  /** The attach API has no public method for this. The jar's manifest gives access to HotSpot's. */
  @Override
  public String diagnose(String command) throws IOException {
    return attached(
        machine -> {
          try (InputStream answer =
              (InputStream)
                  machine
                      .getClass()
                      .getMethod("executeJCmd", String.class)
                      .invoke(machine, command)) {
            // On Java 17 this stream fails when read at an offset, as readAllBytes does.
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            answer.transferTo(text);
            return text.toString(UTF_8);
          }
        });
  }

  @Override
  public void loadAgent(String jar, String options) throws IOException {
    attached(
        machine -> {
          machine.loadAgent(jar, options);
          return "";
        });
  }

  private interface Use {
    String of(VirtualMachine machine) throws Exception;
  }

  /** It names no exception of the module, so that this class loads on a runtime without it. */
  private String attached(Use use) throws IOException {
    try {
      VirtualMachine machine = VirtualMachine.attach(Long.toString(pid));
      try {
        return use.of(machine);
      } finally {
        machine.detach();
      }
    } catch (Exception e) {
      throw new IOException(e);
    }
  }
}
