package com.shop;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An application whose log would show that it is being observed: its filters mask, mutate, ration
 * and throw, its layouts number their lines, and its arguments count how often they become text.
 * Every statement has a logger of its own, whose name begins each of its lines.
 */
public abstract class Sensitive implements Callable<Object> {
  public static final String CARD = "4111111111111111";

  /** The ways of writing, each of which has its own files and its own prefix of logger names. */
  public static final List<String> SETUPS = List.of("sync", "async", "mixed", "routed");

  static final Map<String, AtomicInteger> CALLS = new ConcurrentSkipListMap<>();

  final Path folder;

  /** Where the census appender is listed: first, last or none. */
  final String position;

  /** The argument is the position of the census appender, a space and the folder for the files. */
  Sensitive(String argument) {
    position = argument.substring(0, argument.indexOf(' '));
    folder = Path.of(argument.substring(position.length() + 1));
  }

  abstract void configure(String setup) throws Exception;

  abstract void info(String logger, String format, Object... arguments);

  abstract void debug(String logger, String format, Object... arguments);

  /** The calls that only this framework has. */
  abstract void logMore(String prefix, int turn);

  /** Writes out all that is waiting. */
  abstract void flush() throws Exception;

  /** Returns how often each filter and {@code toString} was called. */
  @Override
  public final Object call() throws Exception {
    CALLS.clear();
    for (String setup : SETUPS) {
      configure(setup);
      for (int turn = 0; turn < 300; turn++) {
        log(setup + ".", turn);
      }
      flush();
    }
    return CALLS;
  }

  static int count(String what) {
    return CALLS.computeIfAbsent(what, absent -> new AtomicInteger()).incrementAndGet();
  }

  /** The references of a logger, with the one to the census in its place. */
  final String withCensus(String references, String census) {
    return switch (position) {
      case "first" -> census + references;
      case "last" -> references + census;
      default -> references;
    };
  }

  private void log(String prefix, int turn) {
    String body = turn % 100 == 57 ? "é".repeat(200_000) : "ok";
    info(prefix + "card", "Card {} amount {}", CARD, 9.5);
    info(prefix + "object", "Saved {}", new Counting(prefix + "object", body));
    info(prefix + "lone", "{}", new Counting(prefix + "lone", "all"));
    info(prefix + "string", "Response {}", body);
    info(prefix + "built", "Packed " + turn + " boxes");
    info(prefix + "rationed", "Retry {}", turn);
    info(prefix + "trace", "Order {} failed", turn, failure());
    info(prefix + "throwing", "Filter fails on {}", turn);
    info(prefix + "apart", "Not additive {}", turn);
    debug(prefix + "refused", "Refused {}", new Counting(prefix + "refused", body));
    logMore(prefix, turn);
  }

  private static Exception failure() {
    Exception failure = new IllegalStateException("no stock");
    failure.setStackTrace(
        new StackTraceElement[] {new StackTraceElement("com.shop.Cart", "add", "Cart.java", 42)});
    return failure;
  }

  private record Counting(String name, String text) {
    @Override
    public String toString() {
      return text + " " + count("toString " + name);
    }
  }
}
