package dev.logcensus;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads the JSON of a report, from which the API's results are made. */
final class JsonFields {
  private JsonFields() {}

  static JsonObject parse(String json) {
    return JsonParser.parseString(json).getAsJsonObject();
  }

  /** Empty if the field is null, or absent as it may be under an older agent. */
  static Optional<JsonElement> optional(JsonObject json, String name) {
    return Optional.ofNullable(json.get(name)).filter(value -> !value.isJsonNull());
  }

  /** Returns a number, or 0 if it is absent. */
  static long count(JsonObject json, String name) {
    return optional(json, name).map(JsonElement::getAsLong).orElse(0L);
  }

  /** Returns the objects of an array, which may be absent. */
  static <T> List<T> list(JsonObject json, String name, Function<JsonObject, T> reader) {
    return optional(json, name).stream()
        .flatMap(array -> array.getAsJsonArray().asList().stream())
        .map(element -> reader.apply(element.getAsJsonObject()))
        .toList();
  }
}
