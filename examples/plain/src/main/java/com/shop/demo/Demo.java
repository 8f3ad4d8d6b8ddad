package com.shop.demo;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import com.shop.Shop;
import dev.logcensus.LogCensus;
import dev.logcensus.LogLevel;
import dev.logcensus.LogStatement;
import dev.logcensus.RankBy;
import dev.logcensus.RankedStatement;
import dev.logcensus.StatementListener;
import dev.logcensus.StatementRate;
import dev.logcensus.Subscription;
import dev.logcensus.TimeWindow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.JMException;

/** Runs the shop, and tells what logcensus makes of its logging. */
public final class Demo {
  private static final int STEP_SECONDS = 7;
  private static final int LIMITED_SECONDS = 3;
  private static final long NEW_WEIGHT = 5000;

  private final Shop shop = new Shop();
  private final RankingTable ranking = new RankingTable();

  private final Path log;
  private long bytesASecondOfIncident;

  private Demo(Path log) {
    this.log = log;
  }

  /** Arguments: the rules to copy, a folder for the copy and the log, and perhaps --stay. */
  public static void main(String[] args) throws IOException, JMException {
    if (args.length < 2) {
      System.err.println("Usage: Demo RULES FOLDER [--stay]");
      System.exit(2);
    }
    Path home = Files.createDirectories(Path.of(args[1]));
    Path rules = Files.copy(Path.of(args[0]), home.resolve("logcensus.yaml"), REPLACE_EXISTING);
    System.setProperty("shop.home", home.toString());
    System.setProperty("logback.configurationFile", "demo/logback.xml");
    say("A web shop serves %d requests a second and logs through Logback.", Shop.REQUESTS_A_SECOND);
    say(
        "logcensus is one more appender in its logback.xml. The answers come from its Java API and JMX.");
    say("  its log:    %s", home.resolve("shop.log"));
    say("  its rules:  %s", rules);

    Demo demo = new Demo(home.resolve("shop.log"));
    demo.rank();
    demo.reweigh(rules);
    demo.cutTheBill(demo.investigate());
    if (List.of(args).contains("--stay")) {
      demo.stay();
    }
    say("%nDone. With --stay the shop keeps running, for JConsole and the command line.");
  }

  private void rank() {
    say("%n1. Which statements matter most? Counting for %d seconds...%n", STEP_SECONDS);
    shop.serve(Duration.ofSeconds(STEP_SECONDS));
    ranking.print();
    say("%nThe rules give a payment warning the weight 500 and an INFO event 1, so a few declined");
    say("cards outrank all the routine lines. <*> marks what varied in a concatenated message.");
  }

  private void reweigh(Path rules) throws IOException, JMException {
    say("%n2. Today the database worries us more. Editing the rules while the shop runs:%n");
    long before = CensusMBeans.weightOf("database");
    String edited =
        Files.readString(rules)
            .replaceFirst("(?s)(name: database.*?weight: )\\d+", "$1" + NEW_WEIGHT);
    Files.writeString(rules, edited);
    say(
        "   type database: weight %d -> %d. Counting for %d seconds...%n",
        before, NEW_WEIGHT, STEP_SECONDS);
    shop.serve(Duration.ofSeconds(STEP_SECONDS));
    ranking.print();
    say(
        "%nNothing was restarted. Database events have weighed %d since the edit.",
        CensusMBeans.weightOf("database"));
  }

  /** Returns the id of the statement that floods. */
  private String investigate() throws IOException, JMException {
    // A surge is measured against at least 20 seconds of history.
    say(
        "%n3. An incident. After %d more quiet seconds, one of two payment gateways fails...",
        STEP_SECONDS + 2);
    shop.serve(Duration.ofSeconds(STEP_SECONDS + 2));
    Subscription alerts = LogCensus.listen(new SurgeAlert());
    shop.payments().setSouthIsDown(true);
    say("   ...now, at %s.", Instant.now().truncatedTo(ChronoUnit.SECONDS));
    bytesASecondOfIncident = serveAndMeasure(STEP_SECONDS + 1);
    alerts.close();

    say("%nWhat changed? overview(1m) says:%n");
    quote(CensusMBeans.invoke("overview", "1m"));
    String id =
        LogCensus.top(TimeWindow.MINUTE, RankBy.SURGE, 10).rows().stream()
            .map(RankedStatement::statement)
            .filter(statement -> statement.level() == LogLevel.ERROR)
            .findFirst()
            .orElseThrow()
            .id();
    say("%nWhom does the surging ERROR hit, and what comes with it? show(1m, %s) says:%n", id);
    quote(CensusMBeans.invoke("show", "1m", id));
    return id;
  }

  private void cutTheBill(String id) throws IOException, JMException {
    say(
        "%n4. The log grows by %,d bytes a second. We take that advice, and sample the routine lines by request:%n",
        bytesASecondOfIncident);
    quote(CensusMBeans.invoke("limit", id, "traces=1/m", "30m"));
    quote(CensusMBeans.invoke("limit", "logger=com.shop", "sample=5% key=traceId", "30m"));
    say(
        "%nNow it grows by %,d bytes a second. Every warning and error is still written, and every event counted:%n",
        serveAndMeasure(LIMITED_SECONDS));
    shop.payments().setSouthIsDown(false);
    quote(
        CensusMBeans.invoke("count", "all", id).lines().skip(1).collect(Collectors.joining("\n")));
    say("%nOne failure a minute keeps its whole stack trace. The others have this in its place:%n");
    try (Stream<String> lines = Files.lines(log)) {
      lines.filter(line -> line.contains("trace omitted")).findFirst().ifPresent(Demo::quote);
    }
    say("%nThe gateway is back. unlimit() says:%n");
    quote(CensusMBeans.invoke("unlimit", ""));
  }

  /** Returns the bytes a second by which the log file grew. */
  private long serveAndMeasure(int seconds) throws IOException {
    long size = Files.size(log);
    shop.serve(Duration.ofSeconds(seconds));
    return (Files.size(log) - size) / seconds;
  }

  /** Stands for code that would page somebody. */
  private static final class SurgeAlert implements StatementListener {
    @Override
    public void onSurge(LogStatement statement, StatementRate rate) {
      say(
          "   A listener hears of a surge: %s %s (%s)",
          statement.level(), statement.template(), rate);
    }
  }

  private void stay() {
    long pid = ProcessHandle.current().pid();
    say("%nThe shop keeps running as process %d. Ctrl-C ends it. In another terminal:", pid);
    say("  jconsole %d    (MBeans > logcensus > Top > 1m > Attributes > Lines)", pid);
    say("  bin/logcensus top %d --watch", pid);
    while (true) {
      shop.serve(Duration.ofMinutes(1));
    }
  }

  private static void quote(String answer) {
    answer.lines().forEach(line -> say("%s", ("  " + line).stripTrailing()));
  }

  @SuppressWarnings("AnnotateFormatMethod") // the annotation would be a dependency
  private static void say(String format, Object... arguments) {
    System.out.printf(format + "%n", arguments);
  }
}
