package dev.logcensus.benchmarks.file;

import dev.logcensus.testkit.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The kinds of log call that are timed. Each has a logger of its own, and all share this class. */
final class Shapes {
  static final List<String> NAMES =
      List.of(
          "format",
          "built",
          "short",
          "names",
          "twin",
          "wordless",
          "json1k",
          "json30k",
          "exception",
          "newException");

  private static final int VALUES = 1024;

  private final SplittableRandom random = new SplittableRandom(21);
  private final String[] ids = values(() -> Long.toHexString(random.nextLong()));
  private final String[] names = values(() -> Words.of(random.nextInt(100_000)));
  private final String[] small = values(() -> json(1000));
  private final String[] large = {json(30_000), json(30_000)};

  /** Returns the calls by name. Each takes the number of the call. */
  Map<String, IntConsumer> all() {
    Map<String, IntConsumer> all = new LinkedHashMap<>();
    Exception failure = new IllegalStateException("The pool is closed");
    add(all, "format", log -> i -> log.info("Box {} reached gate {}", id(i), i));
    add(
        all,
        "built",
        log -> i -> log.info("Crate " + id(i) + " left dock " + i + " for the sorting hall"));
    add(all, "short", log -> i -> log.warn("Failed " + id(i)));
    add(all, "names", log -> i -> log.warn(names[i % VALUES] + " has left"));
    add(
        all,
        "twin",
        log ->
            i -> {
              if (i % 1000 == 0) {
                log.info("Parcel {} was weighed at station {}", id(i), i);
              } else {
                log.info("Parcel " + id(i) + " was weighed at station " + i);
              }
            });
    add(all, "wordless", log -> i -> log.info("[{}] {}", id(i), "Route " + i + " is open"));
    // A copy, since an application makes a new string for each event.
    add(all, "json1k", log -> i -> log.info(new String(small[i % VALUES])));
    add(all, "json30k", log -> i -> log.info(new String(large[i % 2])));
    add(all, "exception", log -> i -> log.error("No connection in {}", id(i), failure));
    add(
        all,
        "newException",
        log -> i -> log.error("No connection in {}", id(i), new IllegalStateException("Closed")));
    Exception shallow = thrownAt(8);
    Exception deep = thrownAt(58);
    add(all, "trace10", log -> i -> log.error("Job {} failed", id(i), shallow));
    add(all, "trace60", log -> i -> log.error("Request {} failed", id(i), deep));
    return all;
  }

  /** Returns an exception with this many frames more than the two that the others have. */
  private static Exception thrownAt(int depth) {
    return depth == 1 ? new IllegalStateException("The pool is closed") : thrownAt(depth - 1);
  }

  private static void add(
      Map<String, IntConsumer> all, String name, Function<Logger, IntConsumer> call) {
    all.put(
        name, call.apply(LoggerFactory.getLogger("com.shop.".concat(name.replaceAll("\\d", "x")))));
  }

  private String id(int call) {
    return ids[call % VALUES];
  }

  private String json(int length) {
    StringBuilder json = new StringBuilder("{");
    while (json.length() < length) {
      json.append('"').append(Words.of(json.length())).append("\":\"");
      json.append(Words.of(random.nextInt(100_000))).append("\",");
    }
    return json.append("\"n\":1}").toString();
  }

  private static String[] values(Supplier<String> maker) {
    return Stream.generate(maker).limit(VALUES).toArray(String[]::new);
  }
}
