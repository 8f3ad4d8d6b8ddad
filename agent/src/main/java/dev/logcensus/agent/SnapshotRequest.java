package dev.logcensus.agent;

import dev.logcensus.internal.engine.Engine;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.summary.Window;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * The option {@code snapshot=window,file}. The command line attaches with it to read the agent's
 * census where the application's MBean server denies it access. Only the JVM's own user can attach.
 */
record SnapshotRequest(Window window, Path file) {
  private static final String PREFIX = "snapshot=";

  /** Null if the text is another option. */
  static @Nullable SnapshotRequest parse(String text) {
    int comma = text.indexOf(',');
    return text.startsWith(PREFIX) && comma > 0
        ? new SnapshotRequest(
            Window.parse(text.substring(PREFIX.length(), comma)),
            Path.of(text.substring(comma + 1)))
        : null;
  }

  /** The file must exist, since the caller has chosen who may read it. */
  void answer(Engine engine) {
    try (OutputStream out =
        Files.newOutputStream(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
      out.write(SnapshotCodec.encodeLive(engine.read(window)));
    } catch (IOException e) {
      throw new IllegalStateException("cannot write the snapshot that was asked for: " + e, e);
    }
  }
}
