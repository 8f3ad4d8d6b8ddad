package dev.logcensus.internal.report;

import com.google.gson.JsonObject;
import dev.logcensus.internal.base.Hex;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Absences;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers how often one statement fired, whether or not it still has a row. */
public final class CountAnswer implements Answer {
  private static final int ID_DIGITS = 16;
  private static final int CANDIDATES = 5;

  private final String window;
  private final Summary summary;
  private final long id;
  private final @Nullable Row row;

  /**
   * Finds the statement by its id, or by the start of it.
   *
   * @throws IllegalArgumentException if that names no statement, or several
   */
  public CountAnswer(String window, Summary summary, @Nullable String typedId) {
    this.window = window;
    this.summary = summary;
    String typed = typedId == null ? "" : typedId.strip().toLowerCase(Locale.ROOT);
    this.id = summary.currentId(resolve(summary, typed));
    this.row = summary.rows().stream().filter(r -> r.statement().id() == id).findAny().orElse(null);
  }

  /** Returns the id under which the statement counts now. */
  public long id() {
    return id;
  }

  public long least() {
    long seenOnce = summary.firsts().of(id).isPresent() ? 1 : 0;
    return row == null ? seenOnce : row.counted().events();
  }

  /** Returns an upper bound on the number of events. */
  long most() {
    return Math.max(least(), new Absences(summary).eventsAtMost(id));
  }

  public Optional<Row> row() {
    return Optional.ofNullable(row);
  }

  /** Empty once its text is forgotten. */
  Optional<Statement> statement() {
    return row().map(Row::statement).or(() -> summary.firsts().of(id).map(it -> it.statement()));
  }

  Optional<String> type() {
    return row().map(Row::type).or(() -> summary.firsts().of(id).map(it -> it.type()));
  }

  @Override
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(
        statement()
            .map(it -> EstimateText.statement(it) + DetailsText.source(it, summary))
            .orElse(hexId() + "  (not listed)"));
    lines.add("Events in window %s: %s".formatted(window, EstimateText.between(least(), most())));
    statement()
        .flatMap(it -> DetailsText.limit(it, summary))
        .ifPresent(limit -> lines.add("Limit: " + limit));
    if (statement().isEmpty()
        && summary.statements().stream().anyMatch(it -> it.origin() == Statement.Origin.LEARNED)) {
      lines.add("Similar messages may have been merged into one statement, under another id.");
    }
    return lines;
  }

  @Override
  public JsonObject json() {
    JsonObject json =
        statement()
            .map(statement -> ReportJson.statement(statement, type().orElseThrow()))
            .orElseGet(JsonObject::new);
    statement()
        .ifPresent(
            statement -> {
              DetailsJson.addSource(json, statement, summary);
              DetailsJson.addSuppressed(json, summary.suppressions().of(statement));
            });
    json.addProperty("id", hexId());
    json.addProperty("window", window);
    json.addProperty("listed", row != null);
    json.addProperty("events", least());
    json.addProperty("error", most() - least());
    json.addProperty("eventsAtMost", most());
    return json;
  }

  @Override
  public Optional<Statement> lead() {
    return statement();
  }

  private String hexId() {
    return Hex.of(id);
  }

  private static long resolve(Summary summary, String typed) {
    if (typed.isEmpty() || typed.length() > ID_DIGITS || !typed.matches("\\p{XDigit}+")) {
      throw new IllegalArgumentException(
          "id must be a statement's 16 hex digits or the first few of them, not '%s'"
              .formatted(Printable.of(typed)));
    }
    if (typed.length() == ID_DIGITS) {
      return Long.parseUnsignedLong(typed, 16);
    }
    List<String> matches =
        Stream.concat(
                summary.statements().stream().map(Statement::id), summary.requests().ids().stream())
            .map(Hex::of)
            .filter(hex -> hex.startsWith(typed))
            .distinct()
            .sorted()
            .toList();
    if (matches.isEmpty()) {
      throw new IllegalArgumentException(
          "no listed statement's id starts with '%s'; check it against the ranking. The count command also takes all 16 digits of an unlisted one"
              .formatted(typed));
    }
    if (matches.size() > 1) {
      throw new IllegalArgumentException(
          "%d ids start with '%s', among them %s; give more digits"
              .formatted(
                  matches.size(),
                  typed,
                  String.join(", ", matches.stream().limit(CANDIDATES).toList())));
    }
    return Long.parseUnsignedLong(matches.get(0), 16);
  }
}
