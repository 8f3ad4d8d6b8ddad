package dev.logcensus.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The agent's reply when the command line asks it directly, without JMX, to limit or tail a
 * statement.
 *
 * @param refusal why it did nothing, or null
 */
public record ControlAnswer(List<String> texts, @Nullable String refusal) {
  public static final String NO_LIMITS = "No limit is set.";
  public static final String NOTHING_LIFTED = "There was no such limit to lift.";

  public static ControlAnswer decode(byte[] bytes) {
    return new Gson().fromJson(new String(bytes, UTF_8), ControlAnswer.class);
  }

  public byte[] encode() {
    return new Gson().toJson(this).getBytes(UTF_8);
  }
}
