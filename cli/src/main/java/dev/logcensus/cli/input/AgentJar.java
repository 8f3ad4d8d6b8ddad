package dev.logcensus.cli.input;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.ExitCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** The agent that this jar carries, as a temporary file that only the target's user can read. */
record AgentJar(Path file) implements AutoCloseable {
  static AgentJar extractFor(LocalProcess target) throws IOException {
    try (InputStream agent = AgentJar.class.getResourceAsStream("/logcensus-agent.jar")) {
      if (agent == null) {
        throw new CommandFailure(
            ExitCode.INTERNAL, "this jar lacks the agent. Build it with: mvn package");
      }
      Path folder =
          LocalProcess.VISIBLE ? target.tmp() : Path.of(System.getProperty("java.io.tmpdir"));
      Path file = createFile(folder, target);
      file.toFile().deleteOnExit(); // also after a failure here, or Ctrl-C
      try (OutputStream out = Files.newOutputStream(file)) {
        agent.transferTo(out);
      }
      String owner = target.effectiveUid();
      if (!owner.equals(LocalProcess.SELF.effectiveUid())) {
        Files.setAttribute(
            file, "unix:uid", Integer.parseUnsignedInt(owner), LinkOption.NOFOLLOW_LINKS);
      }
      return new AgentJar(file);
    }
  }

  /**
   * A JVM adds each agent's jar to its class path and never closes it, unless it has that path
   * already. So every attach to one process uses the same name, if that is free. The file is made
   * under a random name and then renamed, which neither follows a link nor replaces a file.
   */
  private static Path createFile(Path folder, LocalProcess target) throws IOException {
    Path random = Files.createTempFile(folder, "logcensus-agent-", ".jar");
    try {
      return Files.move(random, folder.resolve("logcensus-agent-pid" + target.pid() + ".jar"));
    } catch (IOException taken) {
      return random;
    }
  }

  String pathInTarget() {
    return LocalProcess.VISIBLE ? "/tmp/" + file.getFileName() : file.toString();
  }

  /** Windows will not delete a file that the target has open; that is no failure. */
  @Override
  public void close() {
    file.toFile().delete();
  }
}
