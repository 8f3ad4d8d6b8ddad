package dev.logcensus.cli.attach;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.internal.exchange.Request;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file in the temporary folder of a local JVM, which only that JVM's user and root can read. It
 * has a random name until it is whole, and is removed on close or when the command is interrupted.
 */
final class SharedFile implements AutoCloseable {
  private final FileChannel channel;
  private final Thread removal = new Thread(this::remove);
  private final @Nullable Object identity;
  private volatile Path path;

  private SharedFile(Path folder) throws IOException {
    path = Files.createTempFile(folder, ".logcensus-", "");
    channel =
        FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE, NOFOLLOW_LINKS);
    identity = identity(path);
    Runtime.getRuntime().addShutdownHook(removal);
  }

  static SharedFile create(LocalProcess jvm, InputStream content) {
    SharedFile file = null;
    try {
      Path folder = new ProcessFiles(jvm).tmp();
      requireWritableBy(jvm, folder);
      file = new SharedFile(folder);
      content.transferTo(Channels.newOutputStream(file.channel));
      file.giveTo(jvm);
      return file;
    } catch (IOException | CommandFailure e) {
      if (file != null) {
        file.close();
      }
      throw e instanceof CommandFailure failure ? failure : unusableFolder(jvm, reason(e));
    }
  }

  static CommandFailure unusableFolder(LocalProcess jvm, String reason) {
    return CommandFailure.input(
        "cannot use %s of JVM %s: %s. Give it one that it can write to, with some room: in a pod, mount an emptyDir there. Or read its actuator URL, its JMX port or its log."
            .formatted(Request.temporaryFolder(), jvm.pid(), reason));
  }

  /** Returns what tells this file from a later one of its name, or null if there is none. */
  static @Nullable Object identity(Path file) {
    try {
      BasicFileAttributes found =
          Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
      return Objects.requireNonNullElse(found.fileKey(), found.creationTime());
    } catch (IOException absent) {
      return null;
    }
  }

  /**
   * Gives the file this name, unless that is taken. Unlike a move, a link never replaces a file.
   */
  boolean rename(String name) throws IOException {
    Path random = path;
    try {
      path = Files.createLink(random.resolveSibling(name), random);
    } catch (FileAlreadyExistsException taken) {
      return false;
    }
    Files.delete(random);
    return true;
  }

  /** Whether the file is still where it was put. */
  boolean isInPlace() {
    return Objects.equals(identity, identity(path));
  }

  Path path() {
    return path;
  }

  String pathInJvm() {
    return Request.temporaryFolder().resolve(path.getFileName()).toString();
  }

  /** Gives the content, even after the JVM has taken the file out of the folder. */
  FileChannel channel() {
    return channel;
  }

  /** Makes the file outlast this command. */
  void keep() {
    path = Path.of("");
  }

  @Override
  public void close() {
    remove();
    try {
      channel.close();
      Runtime.getRuntime().removeShutdownHook(removal);
    } catch (IOException | IllegalStateException endingAnyway) {
      // Nothing in the file is needed any more.
    }
  }

  /** Windows will not delete a file that the JVM has open; that is no failure. */
  private void remove() {
    if (isInPlace()) {
      path.toFile().delete();
    }
  }

  /** Root that cannot write to the file afterwards could not write to the JVM's socket either. */
  private void giveTo(LocalProcess jvm) {
    try {
      if (LocalProcess.VISIBLE && !jvm.uid().equals(LocalProcess.SELF.uid())) {
        Files.setAttribute(path, "unix:uid", Integer.parseUnsignedInt(jvm.uid()), NOFOLLOW_LINKS);
        FileChannel.open(path, StandardOpenOption.WRITE, NOFOLLOW_LINKS).close();
      }
    } catch (IOException e) {
      throw CommandFailure.input(
          "this command is root, but lacks the capabilities CHOWN and DAC_OVERRIDE to share a file with JVM %s. %s"
              .formatted(jvm.pid(), AccessCheck.asItsUser(jvm)));
    }
  }

  /** Root can write where the JVM cannot, and would then wait in vain for the JVM's part. */
  private static void requireWritableBy(LocalProcess jvm, Path folder) throws IOException {
    if (!LocalProcess.VISIBLE || jvm.uid().equals(AccessCheck.ROOT)) {
      return;
    }
    String group = Files.getAttribute(folder, "unix:gid").toString();
    PosixFilePermission needed =
        Files.getAttribute(folder, "unix:uid").toString().equals(jvm.uid())
            ? PosixFilePermission.OWNER_WRITE
            : group.equals(jvm.gid()) || jvm.status("Groups").contains(group)
                ? PosixFilePermission.GROUP_WRITE
                : PosixFilePermission.OTHERS_WRITE;
    if (!Files.getPosixFilePermissions(folder).contains(needed)) {
      throw unusableFolder(jvm, "its user may not write there");
    }
  }

  private static String reason(Exception e) {
    return e instanceof FileSystemException failure && failure.getReason() != null
        ? failure.getReason()
        : CommandFailure.reason(e);
  }
}
