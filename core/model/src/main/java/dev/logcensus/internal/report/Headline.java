package dev.logcensus.internal.report;

import com.google.gson.JsonObject;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.Surges.Surge;
import dev.logcensus.internal.text.Printable;
import org.jspecify.annotations.Nullable;

/**
 * Announces a new statement, a new cause, a surge or rejected rules: one printable line for people,
 * and the same as JSON.
 */
public record Headline(String message, JsonObject json) {
  public Headline {
    message = Printable.of(message);
  }

  public static Headline newStatement(Statement statement, String type) {
    return new Headline(
        "New statement: " + EstimateText.statement(statement),
        ReportJson.statement(statement, type));
  }

  /** Announces that a known statement's exception has come from a new place. */
  public static Headline newCause(Statement statement, String type, CauseCount cause) {
    JsonObject json = ReportJson.statement(statement, type);
    json.add("cause", DetailsJson.of(cause));
    return new Headline(
        "New cause: %s, logged by %s".formatted(cause.cause(), EstimateText.statement(statement)),
        json);
  }

  public static Headline surge(Statement statement, String type, Surge surge) {
    JsonObject json = ReportJson.statement(statement, type);
    json.add("surge", EstimatesJson.of(surge));
    json.addProperty(
        "limitCommand", LimitAdvice.floodCommand(statement, LimitAdvice.ANY_JVM).orElse(null));
    return new Headline(
        "Surge: %s  (%s)".formatted(EstimateText.statement(statement), EstimateText.surge(surge)),
        json);
  }

  public static Headline rulesRejected(String error) {
    JsonObject json = new JsonObject();
    json.addProperty("error", error);
    return new Headline("Rules rejected: " + error, json);
  }

  /** Returns this headline with the statement's call site added, if that is known. */
  public Headline withSource(@Nullable CodeLocation source) {
    JsonObject more = json.deepCopy();
    more.addProperty("source", source == null ? null : source.toString());
    return new Headline(source == null ? message : message + "  at " + source, more);
  }

  /** The same news about a flood, with the command that stops it. */
  public Headline withAdvice(Statement statement) {
    String advice =
        LimitAdvice.floodCommand(statement, LimitAdvice.ANY_JVM)
            .map(it -> ". To stop it: " + it)
            .orElse("");
    return new Headline(message + advice, json);
  }
}
