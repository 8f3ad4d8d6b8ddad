package dev.logcensus.benchmarks.calls;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs call benchmarks, with JMH's own options, and prints what each way adds to the control. */
public final class CallCosts {
  private CallCosts() {}

  public static void main(String[] arguments) throws CommandLineOptionException, RunnerException {
    CommandLineOptions given = new CommandLineOptions(arguments);
    OptionsBuilder options = new OptionsBuilder();
    options.parent(given).addProfiler(CostProfiler.class);
    options.shouldFailOnError(true).verbosity(given.verbosity().orElse(VerboseMode.SILENT));
    if (given.getIncludes().isEmpty()) {
      options.include(LogbackCalls.class.getName());
    }
    List<RunResult> results = new ArrayList<>(new Runner(options.build()).run());
    results.sort(Comparator.comparing(CallCosts::setting));
    Map<String, RunResult> controls = new HashMap<>();
    results.stream()
        .filter(result -> counting(result).equals("none"))
        .forEach(control -> controls.put(setting(control), control));
    System.out.printf(
        "%-52s %-11s %8s %6s %9s %9s %8s %6s%n",
        "", "counting", "best ns", "median", "added ns", "added CPU", "added B", "shed");
    results.forEach(result -> print(result, controls.getOrDefault(setting(result), result)));
  }

  private static void print(RunResult result, RunResult control) {
    System.out.printf(
        Locale.ROOT,
        "%-52s %-11s %8.1f %6.1f %9.1f %9.1f %8.2f %5.1f%%%n",
        setting(result),
        counting(result),
        nanos(result),
        result.getPrimaryResult().getStatistics().getPercentile(50),
        nanos(result) - nanos(control),
        secondary(result, CostProfiler.CPU) - secondary(control, CostProfiler.CPU),
        secondary(result, CostProfiler.ALLOCATED) - secondary(control, CostProfiler.ALLOCATED),
        secondary(result, CostProfiler.SHED));
  }

  /** The best iteration: on a shared machine, all noise adds time. */
  private static double nanos(RunResult result) {
    return result.getPrimaryResult().getStatistics().getMin();
  }

  private static double secondary(RunResult result, String label) {
    Result<?> figure = result.getSecondaryResults().get(label);
    return figure == null ? 0 : figure.getScore();
  }

  private static String counting(RunResult result) {
    return result.getParams().getParam("counting");
  }

  private static String setting(RunResult result) {
    BenchmarkParams params = result.getParams();
    return "%s %s, %s, %s thr%s%s"
        .formatted(
            Objects.requireNonNullElse(
                params.getParam("framework"),
                params.getBenchmark().replaceAll(".*\\.(\\w+)Calls\\.call", "$1")),
            params.getParam("kind").toLowerCase(Locale.ROOT),
            params.getParam("folder").isEmpty()
                ? params.getParam("statements") + " statements"
                : "folder",
            params.getThreads(),
            "0".equals(params.getParam("work")) ? "" : ", with work",
            "true".equals(params.getParam("toFile")) ? ", to a file" : "");
  }
}
