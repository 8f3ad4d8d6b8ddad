package dev.logcensus.internal.report;

import static java.util.stream.Collectors.joining;

import dev.logcensus.internal.summary.Output;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says where bytes went, and how much of them was stack trace. */
public final class OutputText {
  private OutputText() {}

  /** Returns the sentences for the heading of a ranking. */
  public static List<String> heading(Summary summary) {
    Output total = summary.outputs().total();
    List<String> lines = new ArrayList<>();
    destinations(total, summary).ifPresent(text -> lines.add("Destinations: " + text));
    traces(total.traceBytes(), summary.totals().sum().bytes())
        .ifPresent(text -> lines.add("Stack traces: " + text));
    summary.bytesMeaning().caution().ifPresent(lines::add);
    summary.outputs().unstoppable().map(OutputText::unstoppable).ifPresent(lines::add);
    return lines;
  }

  /** Says that a destination gets suppressed events all the same, and what to do. */
  public static String unstoppable(String destination) {
    return "No limit stops the destination "
        + Printable.of(destination)
        + ": OpenTelemetry's agent takes each event before the appender sees it, so a limit saves"
        + " nothing there. To stop it too, start Java with -javaagent:logcensus-agent.jar.";
  }

  /** Empty if no destination is known. */
  static Optional<String> destinations(Output output, Summary summary) {
    String all =
        summary.outputs().destinationsOf(output).stream()
            .map(
                it ->
                    "%s %s (%s)"
                        .formatted(
                            Printable.of(it.name()),
                            ReportText.size((double) it.bytes()),
                            it.measured() ? "measured" : "estimated"))
            .collect(joining(", "));
    return all.isEmpty() ? Optional.empty() : Optional.of(all);
  }

  /** Empty if there were none. */
  static Optional<String> traces(long traceBytes, long bytes) {
    double share = Math.min(1, (double) traceBytes / Math.max(1, bytes));
    return traceBytes == 0
        ? Optional.empty()
        : Optional.of(
            "%s, %s of the bytes"
                .formatted(ReportText.size((double) traceBytes), ReportText.percent(share)));
  }
}
