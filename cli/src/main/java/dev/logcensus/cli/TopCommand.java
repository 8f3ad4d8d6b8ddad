package dev.logcensus.cli;

import dev.logcensus.cli.console.CallTimeout;
import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.console.Screen;
import dev.logcensus.cli.input.Input;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.cli.input.Reliance;
import dev.logcensus.cli.view.AdviceView;
import dev.logcensus.cli.view.RankingCsv;
import dev.logcensus.cli.view.RankingJson;
import dev.logcensus.cli.view.RankingText;
import dev.logcensus.cli.view.RankingView;
import dev.logcensus.cli.view.Sparklines;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.RankingColumn;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.report.Volume;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code top} command, which ranks the statements of any input, once or repeatedly. */
@Command(
    name = "top",
    description = {
      "Ranks the log statements of a JVM, of log files or of snapshots.",
      "Attaches the agent to a local JVM in which no census runs yet, and says so. Weight scores events by their type: ERROR 100, WARN 10 and the rest 1, unless rules say otherwise. Costs and shares of variants are estimates."
    },
    footerHeading = Main.EXAMPLES,
    footer = {
      "  logcensus top app.log old.log.gz --by bytes",
      "  logcensus top 4242 --watch",
      "  logcensus top 4242 --by bytes --window 1h --group-by logger",
      "  logcensus top 4242 --level warn --logger com.shop.payments",
      "  logcensus top shop-1:9010 --credentials jmx.txt --json",
      "  logcensus top http://shop-{1,2}:8080/actuator/logcensus"
    })
final class TopCommand implements Runnable {
  private static final int MOST_TARGETS_TO_REPEAT = 3;

  @Parameters(arity = "1..*", paramLabel = "TARGET", description = Inputs.SEVERAL)
  private List<String> targets = new ArrayList<>();

  @Mixin private RankingOptions selection = new RankingOptions();

  @Option(names = "--json", description = "Print the report as one line of JSON.")
  private boolean json;

  @Option(names = "--csv", description = "Print CSV.")
  private boolean csv;

  @Option(names = "--watch", description = "Repeat until Ctrl-C, with a trend for each row.")
  private boolean watch;

  @Option(
      names = "--interval",
      paramLabel = "SECONDS",
      description = "Watch, with this pause between rankings. Default: 2.")
  private @Nullable Duration interval;

  @Option(names = "--count", paramLabel = "N", description = "Watch, and end after N rankings.")
  private @Nullable Long count;

  @Mixin private Inputs inputs = new Inputs();
  @Mixin private NextStep next = new NextStep(inputs);

  private final RankingCsv records = new RankingCsv();
  private final Sparklines trends = new Sparklines();

  @Override
  public void run() {
    Query query = selection.query();
    if (json && csv) {
      throw CommandFailure.usage("give --json or --csv, not both.");
    }
    CommandFailure.requirePositive("--count", count);
    watch |= interval != null || count != null;
    long rankings = count != null ? count : watch ? Long.MAX_VALUE : 1;
    inputs.rely(Reliance.SHOWS.from(query.scope().from()));
    try (Input input = inputs.openOrAttach(targets)) {
      inputs.checkOrder(query.by());
      if (watch) {
        input.follow();
      }
      selection.defaultTo(input.defaultWindow());
      for (long done = 0; done < rankings; done++) {
        if (done > 0) {
          CallTimeout.pause(interval != null ? interval : Duration.ofSeconds(2));
        }
        RankingView ranking = selection.rank(input.read(selection.window()), query.limit());
        if (json || csv) {
          Console.print(json ? RankingJson.of(ranking, jvm()) : records.next(ranking));
        } else {
          show(input, ranking);
        }
        if (!watch) {
          noteGaps(input, ranking, query);
        }
      }
    }
  }

  private void show(Input input, RankingView ranking) {
    Snapshot snapshot = ranking.report().snapshot();
    if (watch) {
      Snapshot all = selection.window() == Window.ALL ? snapshot : input.read(Window.ALL);
      trends.add(selection.rank(all, Integer.MAX_VALUE));
    }
    Screen screen = Console.screen();
    boolean redraws = watch && screen.redraws();
    List<RankingColumn> graphs = watch ? List.of(trends.column()) : List.of();
    // A row takes a line at least, and the last line is the cursor's.
    boolean fitted = redraws || selection.isFlexible();
    int rows = fitted ? Math.min(ranking.size(), screen.rows()) : ranking.size();
    List<String> closing = watch ? List.of() : nextStep(ranking);
    List<String> lines;
    do {
      RankingView shown = selection.rank(snapshot, Math.max(1, rows--));
      lines = new ArrayList<>(RankingText.of(input.name(), shown, graphs, screen));
    } while (fitted && rows > 0 && lines.size() + closing.size() >= screen.rows());
    if (!watch && ranking.isAboutSavings()) {
      // It may scroll the ranking up, but takes none of its rows.
      lines.addAll(new AdviceView(ranking, jvm()).lines(screen));
    }
    lines.addAll(closing);
    if (redraws) {
      Console.redraw(lines);
    } else {
      Console.print(String.join("\n", lines) + (watch ? "\n\n" : "\n"));
    }
  }

  /**
   * Returns the suggested next command. It is not cut to the screen, since half a command is of no
   * use.
   */
  private List<String> nextStep(RankingView ranking) {
    if (ranking.report().rows().isEmpty() || targets.size() > MOST_TARGETS_TO_REPEAT) {
      return List.of();
    }
    String id = ReportText.shortId(ranking.report().rows().get(0).statement());
    String purpose =
        selection.isGrouped() ? "the first statement" : "all about row 1, and how to stop it";
    return List.of("", NextStep.line(next.show(targets, id), purpose));
  }

  private String jvm() {
    return next.jvm(targets);
  }

  /** Looking back helps only if something was counted before the window. */
  private String adviceOnSilence(Input input) {
    if (selection.window() != Window.ALL
        && input.read(Window.ALL).summary().totals().sum().events() > 0) {
      return "nothing was logged in this window. Look back with --window all, or wait with --watch.";
    }
    return "nothing was logged in the time counted. To wait for events, add --watch.";
  }

  private void noteGaps(Input input, RankingView ranking, Query query) {
    Summary summary = ranking.report().summary();
    Figures total = ranking.report().total();
    if (total.events() == 0 && !json && !csv) {
      Console.note(adviceOnSilence(input));
    } else if (total.events() > 0 && ranking.size() == 0 && !json && !csv) {
      Console.note("no statement matches. Widen --level, --logger or --support.");
    }
    if (query.support() > 0
        && Level.ALL.stream()
            .anyMatch(level -> ranking.supports(Volume.of(summary.unlistedAtMost("", level))))) {
      Console.note(
          "--support is smaller than the counts' margin of error, so rows may be missing. Raise it, or lower epsilon in the rules.");
    }
  }
}
