package dev.logcensus.internal.requests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.logcensus.internal.base.ThreadNames;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.exchange.Reply;
import dev.logcensus.internal.exchange.Request;
import dev.logcensus.internal.threads.DaemonThreads;
import java.io.File;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Takes the requests that the command line leaves in a file, and appends the replies of all
 * censuses of this JVM to that file, which the command line has kept open.
 *
 * <p>A file needs no port, no signal and no module, and can be reached from another container. Only
 * one that belongs to the JVM's own user is obeyed. The census's thread calls {@link #poll}.
 */
public final class RequestListener {
  private static final long USUAL_PAUSE_MILLIS = 500;

  /** A command asks several times, so after one request the next is looked for more often. */
  private static final long BUSY_PAUSE_MILLIS = 10;

  private static final long BUSY_MILLIS = 2500;
  private static final int MOST_AT_ONCE = 8;
  private static final int LONGEST_REQUEST = 64 * 1024;

  private final Ticker ticker;
  private final List<Thread> answering = new ArrayList<>();
  private final @Nullable File file = ownFile();
  private long lookedAt;
  private long busyUntil;

  public RequestListener(Ticker ticker) {
    this.ticker = ticker;
    this.busyUntil = ticker.steadyMillis();
    this.lookedAt = busyUntil - BUSY_PAUSE_MILLIS;
  }

  /**
   * Starts to answer any request that waits, and returns the most milliseconds to the next call.
   */
  public long poll() {
    long now = ticker.steadyMillis();
    if (now - lookedAt >= BUSY_PAUSE_MILLIS / 2) {
      lookedAt = now;
      answering.removeIf(thread -> !thread.isAlive());
      if (file != null && answering.size() < MOST_AT_ONCE && file.exists()) {
        claim(file.toPath()).ifPresent(this::startAnswering);
      }
      busyUntil = answering.isEmpty() ? busyUntil : now + BUSY_MILLIS;
    }
    return now < busyUntil ? BUSY_PAUSE_MILLIS : USUAL_PAUSE_MILLIS;
  }

  /** Null if a security manager forbids it. */
  private static @Nullable File ownFile() {
    try {
      File folder = Request.temporaryFolder().toFile();
      String name = Request.fileName(ProcessHandle.current().pid(), Path.of("/proc/self"));
      File file = new File(folder, name);
      boolean unused = file.exists();
      return file;
    } catch (SecurityException forbidden) {
      return null;
    }
  }

  /**
   * Takes the file out of the folder, so that no other census or user can reach it, and opens it.
   * It is moved onto a new file, whose owner shows who this JVM's user is.
   */
  private static Optional<FileChannel> claim(Path request) {
    try {
      Path own = Files.createFile(Path.of(request + "." + System.nanoTime()));
      try {
        UserPrincipal user = Files.getOwner(own);
        Files.move(request, own, StandardCopyOption.ATOMIC_MOVE);
        return Files.isRegularFile(own, NOFOLLOW_LINKS)
                && Files.getOwner(own, NOFOLLOW_LINKS).equals(user)
            ? Optional.of(
                FileChannel.open(
                    own, StandardOpenOption.READ, StandardOpenOption.WRITE, NOFOLLOW_LINKS))
            : Optional.empty();
      } finally {
        boolean unused = own.toFile().delete();
      }
    } catch (IOException | SecurityException takenOrNotOurs) {
      return Optional.empty();
    }
  }

  /** An answer may wait for events or for a disk, so it has a thread of its own. */
  private void startAnswering(FileChannel request) {
    Thread thread = DaemonThreads.create("logcensus-answer", () -> answer(request));
    thread.start();
    answering.add(thread);
  }

  /** Leaves the file empty if the replies cannot be written, which tells the command line so. */
  private static void answer(FileChannel channel) {
    try (channel) {
      try {
        String request =
            new String(Channels.newInputStream(channel).readNBytes(LONGEST_REQUEST), UTF_8);
        String replies =
            DaemonThreads.named(ThreadNames.CENSUS).stream()
                .map(census -> replyOf(census, request))
                .collect(joining(",", "[", "]\n"));
        channel.position(channel.size());
        Channels.newOutputStream(channel).write(replies.getBytes(UTF_8));
      } catch (IOException | RuntimeException | Error noRoom) {
        channel.truncate(0);
      }
    } catch (IOException unwritable) {
      // The command line gives up by itself.
    }
  }

  @SuppressWarnings("unchecked") // see Worker
  private static String replyOf(Thread census, String request) {
    return census instanceof UnaryOperator<?> answers
        ? ((UnaryOperator<String>) answers).apply(request)
        : Reply.refused(
                "one of its censuses is of an earlier release. Upgrade that, or give the JVM's JMX port")
            .encode();
  }
}
