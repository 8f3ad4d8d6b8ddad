package dev.logcensus.cli.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** A temporary file for this command and a local JVM. Only that JVM's user and root can read it. */
record SharedFile(Path file) implements AutoCloseable {
  /** Creates the file under a random name, and gives it the preferred one if that is free. */
  static SharedFile create(LocalProcess target, String preferredName, InputStream content)
      throws IOException {
    Path folder =
        LocalProcess.VISIBLE ? target.tmp() : Path.of(System.getProperty("java.io.tmpdir"));
    Path file = Files.createTempFile(folder, "logcensus-", "-" + preferredName);
    file.toFile().deleteOnExit(); // also after a failure here, or Ctrl-C
    try (OutputStream out = Files.newOutputStream(file)) {
      content.transferTo(out);
    }
    String owner = target.effectiveUid();
    if (!owner.equals(LocalProcess.SELF.effectiveUid())) {
      Files.setAttribute(
          file, "unix:uid", Integer.parseUnsignedInt(owner), LinkOption.NOFOLLOW_LINKS);
    }
    try {
      file = Files.move(file, folder.resolve(preferredName));
      file.toFile().deleteOnExit();
    } catch (IOException taken) {
      // The random name works too.
    }
    return new SharedFile(file);
  }

  String pathInTarget() {
    return LocalProcess.VISIBLE ? "/tmp/" + file.getFileName() : file.toString();
  }

  byte[] read() throws IOException {
    try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
      return in.readAllBytes();
    }
  }

  /** Windows will not delete a file that the target has open; that is no failure. */
  @Override
  public void close() {
    file.toFile().delete();
  }
}
