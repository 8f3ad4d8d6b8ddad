package dev.logcensus.spring;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.logcensus.internal.appender.RunningAgent;
import dev.logcensus.internal.queries.CensusQueries;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.springframework.boot.actuate.endpoint.InvalidEndpointRequestException;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.lang.Nullable;

/**
 * The actuator endpoint {@code logcensus}. It only reads, from the agent's census if there is one.
 * Its answers leave the JVM, so they hold variants only under {@code builtText: export}.
 */
@Endpoint(id = "logcensus")
public class CensusEndpoint {
  private static final String DEFAULT_WINDOW = "5m";
  private static final int DEFAULT_LIMIT = 20;

  CensusEndpoint() {}

  /** Returns the JSON report. Spring Boot takes a parameter for optional by its own annotation. */
  @ReadOperation
  public Map<String, Object> ranking(
      @Nullable String window, @Nullable String by, @Nullable Integer limit) {
    return answer(
        census ->
            census.exportedRanking(
                Objects.requireNonNullElse(window, DEFAULT_WINDOW),
                Objects.requireNonNullElse(by, "weight"),
                Objects.requireNonNullElse(limit, DEFAULT_LIMIT)));
  }

  /** Returns all about the statement with this id, or with an id that begins so. */
  @ReadOperation
  public Map<String, Object> statement(@Selector String id, @Nullable String window) {
    return answer(
        census -> census.exportedStatement(Objects.requireNonNullElse(window, "all"), id));
  }

  /** Answers the command line's {@code snapshot/WINDOW} and {@code explain/LEVEL}. */
  @ReadOperation
  public Map<String, Object> query(
      @Selector String kind, @Selector String value, @Nullable String logger) {
    return answer(
        census -> {
          JsonObject json = new JsonObject();
          switch (kind) {
            case "snapshot" ->
                json.addProperty(
                    kind, Base64.getEncoder().encodeToString(census.exportedSnapshot(value)));
            case "explain" ->
                json.addProperty(
                    kind, census.explain(Objects.requireNonNullElse(logger, ""), value));
            default ->
                throw new IllegalArgumentException("ask for snapshot/WINDOW or explain/LEVEL");
          }
          return json.toString();
        });
  }

  private static Map<String, Object> answer(Function<CensusQueries, String> question) {
    CensusQueries census = RunningAgent.activeCensus();
    try {
      JsonObject json = JsonParser.parseString(question.apply(census)).getAsJsonObject();
      json.addProperty("counting", census.isCounting());
      return plainMap(json);
    } catch (IllegalArgumentException e) {
      String reason = String.valueOf(e.getMessage());
      throw new InvalidEndpointRequestException(reason, reason, e);
    }
  }

  /**
   * Converts the JSON to JDK types, which each JSON library of each version of Spring Boot can
   * write.
   */
  private static Map<String, Object> plainMap(JsonObject json) {
    Map<String, Object> map = new LinkedHashMap<>();
    json.asMap().forEach((name, value) -> map.put(name, plain(value)));
    return map;
  }

  private static @Nullable Object plain(JsonElement json) {
    if (json instanceof JsonPrimitive value) {
      return value.isNumber()
          ? value.getAsBigDecimal()
          : value.isBoolean() ? (Object) value.getAsBoolean() : value.getAsString();
    }
    if (json instanceof JsonArray array) {
      return array.asList().stream().map(CensusEndpoint::plain).toList();
    }
    return json instanceof JsonObject object ? plainMap(object) : null;
  }
}
