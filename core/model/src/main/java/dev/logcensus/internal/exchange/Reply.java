package dev.logcensus.internal.exchange;

import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One census's reply to a {@link Request}.
 *
 * @param refusal why it did nothing, or null
 */
public record Reply(List<String> texts, @Nullable String refusal) {
  public static final String NO_LIMITS = "No limit is set.";
  public static final String NOTHING_LIFTED = "There was no such limit to lift.";

  public static Reply of(String... texts) {
    return new Reply(List.of(texts), null);
  }

  public static Reply ofBytes(byte[] bytes) {
    return of(Base64.getEncoder().encodeToString(bytes));
  }

  public static Reply refused(String reason) {
    return new Reply(List.of(), reason);
  }

  /** Reads a JSON array of what {@link #encode} gives. */
  public static List<Reply> decodeAll(String text) {
    return JsonParser.parseString(text).getAsJsonArray().asList().stream()
        .map(it -> it.isJsonArray() ? new Reply(Texts.of(it), null) : refused(it.getAsString()))
        .toList();
  }

  /** Returns one line of JSON. */
  public String encode() {
    return (refusal == null ? Texts.json(texts) : new JsonPrimitive(refusal)).toString();
  }

  public byte[] bytes() {
    return Base64.getDecoder().decode(texts.get(0));
  }
}
