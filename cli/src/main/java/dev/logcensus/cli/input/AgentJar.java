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
      Path file = Files.createTempFile(folder, "logcensus-agent-", ".jar");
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

  String pathInTarget() {
    return LocalProcess.VISIBLE ? "/tmp/" + file.getFileName() : file.toString();
  }

  /** Windows will not delete a file that the target has open; that is no failure. */
  @Override
  public void close() {
    file.toFile().delete();
  }
}
