package dev.logcensus.cli.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.cli.console.CallTimeout;
import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.internal.exchange.Reply;
import dev.logcensus.internal.exchange.Request;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.util.List;

/**
 * Asks the censuses of a local JVM through a file in its temporary folder. The JVM takes the file
 * away, and appends one line of replies to it.
 */
record RequestFile(LocalProcess jvm, CallTimeout timeout) {
  /** A census looks for a request twice a second. */
  private static final Duration USUAL_WAIT = Duration.ofMillis(1200);

  /** Returns no reply if no census runs. */
  List<Reply> ask(Request request) {
    if (!mayHaveCensus()) {
      return List.of();
    }
    byte[] text = (request.encode() + "\n").getBytes(UTF_8);
    String name = new ProcessFiles(jvm).requestName();
    try (SharedFile file = SharedFile.create(jvm, new ByteArrayInputStream(text))) {
      // The name is taken while another command's request waits.
      timeout.poll(name(), () -> file.rename(name) || !mayHaveCensus());
      if (!CallTimeout.poll(USUAL_WAIT, () -> !file.isInPlace())) {
        if (!LocalProcess.VISIBLE || !mayHaveCensus()) {
          return List.of();
        }
        Console.note(
            name()
                + " has not taken the request yet. It is paused or overloaded, a security manager keeps it from writing in /tmp, or it has had the agent of an earlier release. Until it restarts, only that release's command can then read it by pid.");
      }
      FileChannel channel = file.channel();
      timeout.poll(name(), () -> isAnswered(channel, text.length) || !mayHaveCensus());
      if (channel.size() < text.length) {
        throw SharedFile.unusableFolder(jvm, "it has no room for the answer");
      }
      return isAnswered(channel, text.length)
          ? Reply.decodeAll(
              new String(
                  Channels.newInputStream(channel.position(text.length)).readAllBytes(), UTF_8))
          : List.of();
    } catch (IOException e) {
      throw SharedFile.unusableFolder(jvm, CommandFailure.reason(e));
    }
  }

  /** A JVM that cannot write its answer empties the file. */
  private static boolean isAnswered(FileChannel channel, int requestLength) throws IOException {
    long size = channel.size();
    ByteBuffer last = ByteBuffer.allocate(1);
    return size < requestLength
        || (size > requestLength && channel.read(last, size - 1) == 1 && last.get(0) == '\n');
  }

  private boolean mayHaveCensus() {
    boolean may = !LocalProcess.VISIBLE || jvm.censuses() > 0;
    if (!jvm.isAlive() || (!may && !jvm.isJvm())) {
      throw CommandFailure.input(name() + " has gone away: it ended.");
    }
    return may;
  }

  private String name() {
    return "JVM " + jvm.pid();
  }
}
