package dev.logcensus.internal.exchange;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.util.List;

/** Converts lists of texts to JSON and back. */
final class Texts {
  private Texts() {}

  static JsonArray json(List<String> texts) {
    JsonArray json = new JsonArray();
    texts.forEach(json::add);
    return json;
  }

  static List<String> of(JsonElement array) {
    return array.getAsJsonArray().asList().stream().map(JsonElement::getAsString).toList();
  }
}
