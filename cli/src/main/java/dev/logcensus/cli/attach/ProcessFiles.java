package dev.logcensus.cli.attach;

import dev.logcensus.internal.exchange.Request;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** Finds the files that a process sees, which in a container are not those that we see. */
record ProcessFiles(LocalProcess process) {
  private static final int MOST_LINKS = 40;

  /**
   * Whether this command can get at them. Root in the process's own container usually lacks the
   * right to look through /proc, and does not need it.
   */
  boolean areReachable() {
    return process.isOpenToUs()
        || (process.ownPid() == process.pid()
            && firstMount(process).equals(firstMount(LocalProcess.SELF)));
  }

  /** Returns the folder that the process calls /tmp. */
  Path tmp() throws IOException {
    return find(Request.temporaryFolder());
  }

  /** Returns the name of the file in {@link #tmp} that its censuses take requests from. */
  String requestName() {
    return Request.fileName(
        process.ownPid(), (process.isOpenToUs() ? process : LocalProcess.SELF).file(""));
  }

  /**
   * Returns our name for a path of the process. Links are followed here, because the system would
   * follow an absolute one out of the container and into our own files.
   */
  Path find(Path theirs) throws IOException {
    if (!LocalProcess.VISIBLE || !process.isOpenToUs()) {
      return theirs;
    }
    Path root = process.file("root");
    Path at = Path.of("/");
    Deque<Path> rest = new ArrayDeque<>();
    Files.readSymbolicLink(process.file("cwd")).resolve(theirs).forEach(rest::add);
    for (int links = 0; !rest.isEmpty(); ) {
      Path next = at.resolve(rest.remove()).normalize();
      Path ours = Path.of(root + next.toString());
      if (!Files.isSymbolicLink(ours)) {
        at = next;
      } else if (links++ < MOST_LINKS) {
        Path link = at.resolve(Files.readSymbolicLink(ours));
        for (int i = link.getNameCount() - 1; i >= 0; i--) {
          rest.push(link.getName(i));
        }
        at = Path.of("/");
      } else {
        throw new FileSystemException(theirs.toString(), null, "too many links");
      }
    }
    return Path.of(root + at.toString());
  }

  /** A line of mountinfo begins with an id that no other namespace has. */
  private static String firstMount(LocalProcess process) {
    return process.read("mountinfo").lines().findFirst().orElse("");
  }
}
