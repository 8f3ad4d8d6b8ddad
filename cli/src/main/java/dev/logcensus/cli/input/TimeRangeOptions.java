package dev.logcensus.cli.input;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.internal.snapshot.TimeRange;
import picocli.CommandLine.Option;

/** The options that choose snapshot files and the events of logs by time. */
final class TimeRangeOptions {
  @Option(
      names = "--since",
      paramLabel = "TIME",
      converter = TimeParser.class,
      description =
          "Only events of logs after, and snapshots that reach past, this age (2h), local time (14:30, 2027-03-01T14:30) or instant (2027-03-01T13:30Z).")
  private long since = TimeRange.ALL.sinceMillis();

  @Option(
      names = "--until",
      paramLabel = "TIME",
      converter = TimeParser.class,
      description = "Only events of logs, and snapshots that begin, before this time.")
  private long until = TimeRange.ALL.untilMillis();

  TimeRange range() {
    if (since >= until) {
      throw CommandFailure.usage("--since must be earlier than --until.");
    }
    return new TimeRange(since, until);
  }
}
