package dev.logcensus.cli.input;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.logs.RecentEvents;
import dev.logcensus.internal.report.CountAnswer;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.util.List;
import java.util.function.Consumer;

/** Finds the last events of a statement in log files, for the {@code tail} command. */
final class LogTail implements EventTail {
  private final CombinedInput input;

  LogTail(CombinedInput input) {
    this.input = input;
  }

  @Override
  public void forEach(String id, int count, Consumer<String> action) {
    try (input) {
      RecentEvents recent = new RecentEvents(id, count);
      input.keep(recent);
      Summary summary = input.read(Window.ALL).summary();
      long wanted;
      try {
        wanted = new CountAnswer(Window.ALL.label(), summary, id).id();
      } catch (IllegalArgumentException e) {
        throw CommandFailure.usage(String.valueOf(e.getMessage()));
      }
      List<String> events = recent.of(wanted, summary);
      if (events.isEmpty()) {
        throw CommandFailure.input(
            "%s has no event of the statement %s. Use the same --rules, --pattern and --classpath as for the ranking."
                .formatted(input.name(), id));
      }
      events.forEach(action);
    }
  }
}
