package dev.logcensus.cli.logs;

import dev.logcensus.cli.envelope.LogFormat;
import dev.logcensus.cli.layout.Reading;
import dev.logcensus.internal.report.ReportText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Collects notes for the user about the logs that were read: their layouts, and the lines that did
 * not fit.
 */
final class ReadingNotes {
  private static final int MOST_REMARKS = 20;

  private static final class LayoutTotals {
    final List<String> names = new ArrayList<>();
    long events;
    long strayLines;
  }

  private final Map<String, LayoutTotals> byLayout = new LinkedHashMap<>();

  private final Set<String> remarks = new LinkedHashSet<>();

  void add(OpenLog log) {
    ChunkReader reader = log.reader();
    LogFormat format = reader == null ? null : reader.format();
    FileProgress progress = log.progress();
    if (reader != null && reader.wasCutShort()) {
      remark(log.file.name() + " ends in the middle of its data. The rest was read.");
    }
    if (format == null || progress == null) {
      return;
    }
    LayoutTotals group = byLayout.computeIfAbsent(format.describe(), layout -> new LayoutTotals());
    group.names.add(log.file.name());
    group.events += progress.events;
    group.strayLines += progress.strayLines;
    if (progress.leftOutBytes > 0 && progress.events > 0) {
      remark(
          "left out %s of %s that are of no whole event, such as a heading or a line that was cut."
              .formatted(count(progress.leftOutBytes, "byte"), log.file.name()));
    }
    long notices = progress.check.count(Reading.NOTICE);
    if (notices > 0) {
      remark(
          "ignored %s of logcensus's own limits in %s."
              .formatted(count(notices, "notice"), log.file.name()));
    }
    long guessed = progress.check.count(Reading.GUESSED);
    if (guessed > 0) {
      remark(
          "%s of %s had another layout, which was inferred line by line, as in \"%s\"."
              .formatted(
                  count(guessed, "event"), log.file.name(), progress.check.shown(Reading.GUESSED)));
    }
    if (!progress.isTimed && progress.events > 0) {
      remark(
          "a log without times gives no rates and no monthly figures. If it has times, give its layout as --pattern.");
    }
    if (format.guessesDayOrder()) {
      remark(
          "the dates of %s were read with the month first. If the day is first, give --pattern."
              .formatted(log.file.name()));
    }
  }

  void remark(String remark) {
    remarks.add(remark);
  }

  /** Returns the notes, and forgets them. */
  List<String> take() {
    List<String> notes = new ArrayList<>();
    byLayout.forEach(
        (layout, group) ->
            notes.add(
                "read %s as %s: %s, %s did not fit.%s"
                    .formatted(
                        group.names.size() == 1
                            ? group.names.get(0)
                            : count(group.names.size(), "file"),
                        layout,
                        count(group.events, "event"),
                        count(group.strayLines, "line"),
                        group.strayLines > group.events
                            ? " Those count with the event before them. If the layout is another, give it as --pattern."
                            : group.strayLines > 0
                                ? " Those count with the event before them."
                                : "")));
    // A folder or an archive may have thousands of files.
    remarks.stream().limit(MOST_REMARKS).forEach(notes::add);
    if (remarks.size() > MOST_REMARKS) {
      notes.add(
          "left out %s like these.".formatted(count(remarks.size() - MOST_REMARKS, "more note")));
    }
    byLayout.clear();
    remarks.clear();
    return notes;
  }

  private static String count(long number, String noun) {
    return ReportText.number(number) + " " + noun + (number == 1 ? "" : "s");
  }
}
