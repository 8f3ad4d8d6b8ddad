package dev.logcensus.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.internal.engine.Engine;
import dev.logcensus.internal.engine.StatementControl;
import dev.logcensus.internal.report.ControlAnswer;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.summary.Window;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Handles the agent options {@code snapshot=window,file} and {@code control=operation
 * arguments,file}, and writes the answer to the file. The command line attaches with them to reach
 * the agent's census where the application's MBean server denies it access. Only the JVM's own user
 * can attach.
 */
record FileRequest(String kind, String words, Path file) {
  private static final Pattern FORM = Pattern.compile("(?s)(snapshot|control)=([^,]*),(.+)");

  /** Null if the text is another option. */
  static @Nullable FileRequest parse(String text) {
    Matcher form = FORM.matcher(text);
    return form.matches()
        ? new FileRequest(form.group(1), form.group(2), Path.of(form.group(3)))
        : null;
  }

  /** The file must exist, since the caller has chosen who may read it. */
  void answer(Engine engine) {
    try (OutputStream out =
        Files.newOutputStream(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
      out.write(
          kind.equals("snapshot")
              ? SnapshotCodec.encodeLive(engine.read(Window.parse(words)))
              : control(engine.control()).encode());
    } catch (IOException e) {
      throw new IllegalStateException("cannot write the answer that was asked for: " + e, e);
    }
  }

  /** The operations are those of the MBean. */
  private ControlAnswer control(StatementControl control) {
    String[] word =
        Arrays.copyOf(
            Stream.of(words.split(" ", -1))
                .map(it -> URLDecoder.decode(it, UTF_8))
                .toArray(String[]::new),
            4);
    try {
      return new ControlAnswer(
          switch (word[0]) {
            case "limit" -> List.of(control.limit(word[1], word[2], word[3]));
            case "unlimit" -> List.of(control.unlimit(word[1]));
            case "limits" -> List.of(control.limits());
            case "tail" ->
                control.tail(word[1], Integer.parseInt(word[2]), Integer.parseInt(word[3]));
            default -> throw new IllegalArgumentException("the agent has no operation " + word[0]);
          },
          null);
    } catch (IllegalArgumentException | IllegalStateException refused) {
      return new ControlAnswer(List.of(), refused.getMessage());
    }
  }
}
