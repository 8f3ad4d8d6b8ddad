package dev.logcensus.programs;

import dev.logcensus.programs.truth.RecordedEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Scores how well the rows of a census agree with the call sites of a recording. It needs only what
 * a report shows, so it scores a replay and a real census alike.
 *
 * <p>A statement is a call site with one logger, level and exception. It is exactly one row if a
 * row names it as a source and has just the events of the sites that it names. Sites may share a
 * row that has a template, but not a {@code text} row. Sources are sampled, so a site that no row
 * names belongs to the row whose template its text fits, if that row's events then add up exactly.
 *
 * @param faults a line for each statement or row that is wrong
 */
public record Score(int statements, int whole, int rows, int located, List<String> faults) {
  /** What a row's id is made of, apart from the template. */
  public record RowGroup(String logger, String level, @Nullable String exception) {}

  /**
   * One row of a report.
   *
   * @param sources as {@link TrueSites#name} writes them, the main one first
   */
  public record ReportedRow(
      RowGroup group, String template, boolean isText, long events, List<String> sources) {

    /** Whether the text holds the template's constant parts, in order. */
    public boolean fits(String text) {
      int from = 0;
      for (String part : template.split("<\\*>|\\{\\d*}|%[sd]", -1)) {
        from = text.indexOf(part, from);
        if (from < 0) {
          return false;
        }
        from += part.length();
      }
      return true;
    }
  }

  private record LoggedSite(RowGroup group, String at) {}

  /**
   * Scores the built statements that repeat, and the sources of all rows.
   *
   * @param isBuilt whether an event's format is anything but a constant with words
   * @param counted gives a group as the census names it, with generated names masked
   */
  public static Score of(
      List<RecordedEvent> events,
      List<ReportedRow> rows,
      Predicate<RecordedEvent> isBuilt,
      UnaryOperator<RowGroup> counted) {
    Map<LoggedSite, Long> counts = new HashMap<>();
    Map<LoggedSite, String> unnamed = new HashMap<>();
    Map<LoggedSite, String> built = new LinkedHashMap<>();
    for (RecordedEvent event : events) {
      RowGroup group =
          counted.apply(new RowGroup(event.logger(), event.level(), event.exception()));
      LoggedSite site = new LoggedSite(group, TrueSites.of(event));
      unnamed.putIfAbsent(site, event.text());
      if (counts.merge(site, 1L, Long::sum) > 1 && isBuilt.test(event)) {
        built.putIfAbsent(site, event.text());
      }
    }
    rows.forEach(
        row -> row.sources().forEach(at -> unnamed.remove(new LoggedSite(row.group(), at))));
    List<String> faults = new ArrayList<>();
    Set<LoggedSite> whole = new HashSet<>();
    int located = 0;
    for (ReportedRow row : rows) {
      List<LoggedSite> sites = new ArrayList<>();
      row.sources().forEach(at -> sites.add(new LoggedSite(row.group(), at)));
      if (!sites.isEmpty() && counts.containsKey(sites.get(0))) {
        located++;
      } else {
        faults.add("Wrong line: " + row);
      }
      if (!row.isText() && !sites.isEmpty() && eventsOf(sites, counts) < row.events()) {
        unnamed.forEach(
            (site, text) -> {
              if (site.group().equals(row.group()) && row.fits(text)) {
                sites.add(site);
              }
            });
      }
      if (eventsOf(sites, counts) == row.events() && (sites.size() == 1 || !row.isText())) {
        whole.addAll(sites);
      }
    }
    whole.retainAll(built.keySet());
    built.forEach(
        (site, text) -> {
          if (!whole.contains(site)) {
            faults.add(describe(site, counts.getOrDefault(site, 0L), text, rows));
          }
        });
    return new Score(built.size(), whole.size(), rows.size(), located, faults);
  }

  private static long eventsOf(List<LoggedSite> sites, Map<LoggedSite, Long> counts) {
    return sites.stream().mapToLong(site -> counts.getOrDefault(site, 0L)).sum();
  }

  private static String describe(
      LoggedSite site, long events, String text, List<ReportedRow> rows) {
    return "Not one row: %s, %d events such as \"%.160s\", in %s"
        .formatted(
            site.at(),
            events,
            text,
            rows.stream()
                .filter(
                    row -> row.group().equals(site.group()) && row.sources().contains(site.at()))
                .map(row -> "%d of \"%.100s\"".formatted(row.events(), row.template()))
                .toList())
        .replace('\n', ' ');
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%d of %d repeating built statements are one row (%.1f%%); %d of %d rows name the right line (%.1f%%)",
        whole,
        statements,
        100.0 * whole / statements,
        located,
        rows,
        100.0 * located / rows);
  }
}
