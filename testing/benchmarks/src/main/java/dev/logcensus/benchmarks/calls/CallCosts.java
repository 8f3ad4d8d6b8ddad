package dev.logcensus.benchmarks.calls;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/**
 * Runs call benchmarks, with JMH's own options, and prints what each way adds to the control. The
 * forks of the ways take turns, so that a slow minute of the machine falls on all of them.
 */
public final class CallCosts {
  private CallCosts() {}

  public static void main(String[] arguments) throws CommandLineOptionException, RunnerException {
    CommandLineOptions given = new CommandLineOptions(arguments);
    OptionsBuilder options = new OptionsBuilder();
    options.parent(given).addProfiler(CostProfiler.class).forks(1);
    options.shouldFailOnError(true).verbosity(given.verbosity().orElse(VerboseMode.SILENT));
    if (given.getIncludes().isEmpty()) {
      options.include(LogbackCalls.class.getName());
    }
    Map<String, Map<String, List<RunResult>>> forks = new TreeMap<>();
    for (int round = 0; round < given.getForkCount().orElse(1); round++) {
      for (RunResult fork : new Runner(options.build()).run()) {
        forks
            .computeIfAbsent(setting(fork.getParams()), absent -> new LinkedHashMap<>())
            .computeIfAbsent(fork.getParams().getParam("counting"), absent -> new ArrayList<>())
            .add(fork);
      }
    }
    forks.forEach(CallCosts::print);
  }

  private static void print(String setting, Map<String, List<RunResult>> ways) {
    System.out.printf(
        "%s%n  %-11s %8s %17s %9s %9s %8s %6s%n",
        setting, "counting", "ns", "range of forks", "added ns", "added CPU", "added B", "shed");
    ways.forEach((way, forks) -> print(way, forks, ways.getOrDefault("none", forks)));
  }

  private static void print(String way, List<RunResult> forks, List<RunResult> control) {
    Statistics nanos = over(forks, CallCosts::nanos);
    System.out.printf(
        Locale.ROOT,
        "  %-11s %8.1f %7.1f to %6.1f %9.1f %9.1f %8.2f %5.1f%%%n",
        way,
        nanos.getPercentile(50),
        nanos.getMin(),
        nanos.getMax(),
        added(forks, control, CallCosts::nanos),
        added(forks, control, secondary(CostProfiler.CPU)),
        added(forks, control, secondary(CostProfiler.ALLOCATED)),
        over(forks, secondary(CostProfiler.SHED)).getMax());
  }

  private static double added(
      List<RunResult> forks, List<RunResult> control, ToDoubleFunction<RunResult> figure) {
    return over(forks, figure).getPercentile(50) - over(control, figure).getPercentile(50);
  }

  private static Statistics over(List<RunResult> forks, ToDoubleFunction<RunResult> figure) {
    return new ListStatistics(forks.stream().mapToDouble(figure).toArray());
  }

  /** A fork's best iteration: on a shared machine, all noise adds time. */
  private static double nanos(RunResult fork) {
    return fork.getPrimaryResult().getStatistics().getMin();
  }

  private static ToDoubleFunction<RunResult> secondary(String label) {
    return fork -> {
      Result<?> figure = fork.getSecondaryResults().get(label);
      return figure == null ? 0 : figure.getScore();
    };
  }

  private static String setting(BenchmarkParams params) {
    return "%s %s, %s, %s thr%s"
        .formatted(
            Objects.requireNonNullElse(
                params.getParam("framework"),
                params.getBenchmark().replaceAll(".*\\.(\\w+)Calls\\.call", "$1")),
            params.getParam("kind").toLowerCase(Locale.ROOT),
            params.getParam("folder").isEmpty()
                ? params.getParam("statements") + " statements"
                : "folder",
            params.getThreads(),
            "0".equals(params.getParam("work")) ? "" : ", with work");
  }
}
