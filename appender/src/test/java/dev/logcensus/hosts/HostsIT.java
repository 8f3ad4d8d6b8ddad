package dev.logcensus.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.logcensus.hosts.app.App;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.commons.logging.LogFactory;
import org.jboss.logging.Logger;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;
import org.slf4j.bridge.SLF4JBridgeHandler;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.Environment;

/** Runs the scenarios of the package {@code app} against the packaged jar, in forked JVMs. */
class HostsIT {
  private static final String LOGBACK = System.getProperty("logback.version");
  private static final String LOG4J = System.getProperty("log4j.version");
  private static final String NO_THREAD_LOCALS = "-Dlog4j2.enableThreadlocals=false";
  private static final String ALL_ASYNC =
      "-Dlog4j2.contextSelector=org.apache.logging.log4j.core.async.AsyncLoggerContextSelector";

  /** Soft references go at once, so that only real leaks keep a class loader. */
  private static final String NO_SOFT_REFERENCES = "-XX:SoftRefLRUPolicyMSPerMB=0";

  /** Only in floods of millions of events does the optimizing compiler repay its own time. */
  private static final String OPTIMIZED = "-XX:TieredStopAtLevel=4";

  /** What the status logs say of the bad rules files, and of the toString that logs. */
  private static final String PROVOKED = ".*(not by these rules|Recursive call to appender).*";

  private static List<Host> hosts() {
    Jdk newest = Jdk.newest();
    Host oldLog4j = Host.log4j("2.17.2").with(Jdk.tested().optionsForDisruptor3());
    return List.of(
        Host.logback(LOGBACK)
            .withJars("log4j-api-" + LOG4J, "log4j-to-slf4j-" + LOG4J)
            .withJarsOf(SLF4JBridgeHandler.class, Logger.class)
            .with("-Xmx96m", OPTIMIZED)
            .running("SmallHeap", "Floods", "Ending"),
        everything(Host.logback("1.2.13"), "LogbackOnly"),
        everything(Host.logback("1.3.15"), "LogbackOnly", "Fluent"),
        everything(Host.logback("1.4.14"), "LogbackOnly", "Fluent"),
        everything(
            Host.logback("1.5.38")
                .withJarsOf(LoggingSystem.class, Environment.class, LogFactory.class)
                .withJarsOf(ApplicationContext.class, BeanFactory.class),
            "LogbackOnly",
            "Fluent",
            "SpringBoot"),
        everything(Host.logback(LOGBACK).on(newest), "LogbackOnly", "Fluent"),
        everything(oldLog4j, "Log4jOnly"),
        everything(oldLog4j.with(ALL_ASYNC, NO_THREAD_LOCALS), "Log4jOnly"),
        everything(Host.log4j("2.24.3").with("-Dapp.asyncRoot=true"), "Log4jOnly"),
        everything(Host.log4j(LOG4J).with(NO_THREAD_LOCALS, "-Xmx96m"), "Log4jOnly")
            .running("SmallHeap"),
        everything(Host.log4j(LOG4J).on(newest).with(ALL_ASYNC), "Log4jOnly"),
        Host.logback(LOGBACK).on(newest).running("Counting", "Bytes", "Ending"),
        Host.log4j(LOG4J).on(newest).running("Counting", "Bytes", "Ending"),
        Host.logback(LOGBACK).with(NO_SOFT_REFERENCES).running("Container"),
        Host.log4j(LOG4J).with(NO_SOFT_REFERENCES, "-Dlog4j2.isWebapp=true").running("Container"));
  }

  private static Host everything(Host host, String... particular) {
    return host.with(host.jdk().allowingFinalFieldMutation())
        .running("BuiltText", "CodeRows", "Counting", "Reloading", "Privacy", "Oddities", "Bytes")
        .running(particular)
        .running("Ending");
  }

  @TestFactory
  List<DynamicNode> scenarios(@TempDir Path folder)
      throws InterruptedException, ExecutionException {
    // A fork also waits for polls, so one more than two cores can run keeps them busy.
    ExecutorService forks = Executors.newFixedThreadPool(3);
    try {
      List<Future<DynamicNode>> running =
          hosts().stream().map(host -> forks.submit(() -> run(host, folder))).toList();
      List<DynamicNode> results = new ArrayList<>();
      for (Future<DynamicNode> result : running) {
        results.add(result.get());
      }
      return results;
    } finally {
      forks.shutdownNow();
    }
  }

  private static DynamicNode run(Host host, Path folder) throws IOException {
    try (Child child = host.start(Files.createTempDirectory(folder, "host"))) {
      String out = child.awaitSuccess();
      List<String> err = child.err().lines().filter(line -> !line.matches(PROVOKED)).toList();
      List<DynamicNode> tests = new ArrayList<>();
      for (String line : out.lines().filter(each -> each.startsWith(App.MARK)).toList()) {
        String name = line.substring(App.MARK.length(), line.indexOf('\t'));
        String failure = line.substring(line.indexOf('\t') + 1).replace('\t', '\n');
        tests.add(dynamicTest(name, () -> assertThat(failure).as(host + " " + name).isEmpty()));
      }
      List<String> groups = host.groups().stream().map(group -> App.MARK + group + ".").toList();
      tests.add(dynamicTest("every group ran", () -> assertThat(out).contains(groups)));
      tests.add(dynamicTest("no standard error", () -> assertThat(err).as("%s", host).isEmpty()));
      return dynamicContainer(host.toString(), tests);
    } catch (TestAbortedException cannotRun) {
      return dynamicTest(host.toString(), () -> abort(cannotRun.getMessage()));
    }
  }
}
