package dev.logcensus.testkit;

import dev.logcensus.testkit.LogCorpus.Line;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;

/**
 * Generates the log lines of a made-up service, with any number of statements that each have words
 * of their own.
 */
final class GeneratedLines {
  private static final List<String> PARTS =
      List.of("orders", "billing", "search", "catalog", "shipping", "accounts", "gateway");
  private static final List<String> ROLES =
      List.of("Service", "Client", "Store", "Worker", "Cache");
  private static final List<String> SHAPES =
      List.of(
          "Handled %s request <*> in <*> ms",
          "Connection to the %s pool at <*> was closed by the peer",
          "Loaded <*> rows for %s, batch <*> of <*>",
          "Nothing to do for the %s queue",
          "Retrying the %s call for session <*> after <*> failed attempts, next try in <*> ms",
          "Wrote the %s segment to <*>");

  private GeneratedLines() {}

  static Line line(int statement, SplittableRandom random) {
    String logger =
        "com.shop.%s.%s".formatted(pick(PARTS, statement), pick(ROLES, statement / PARTS.size()));
    String level = statement % 29 == 11 ? "ERROR" : statement % 7 == 4 ? "WARN" : "INFO";
    String template = pick(SHAPES, statement).formatted(Words.spell(statement + 50));
    StringBuilder message = new StringBuilder(template);
    for (int at = message.indexOf("<*>"); at >= 0; at = message.indexOf("<*>")) {
      message.replace(at, at + 3, value(message.substring(0, at), random));
    }
    return new Line(level, logger.intern(), template, message.toString());
  }

  private static String value(String before, SplittableRandom random) {
    if (before.endsWith("request ") || before.endsWith("session ")) {
      return new UUID(random.nextLong(), random.nextLong()).toString();
    }
    if (before.endsWith("at ")) {
      return "10.0.%d.%d:5432".formatted(random.nextInt(256), random.nextInt(256));
    }
    return (before.endsWith("to ") ? "/var/data/part-" : "") + random.nextInt(5000);
  }

  private static String pick(List<String> choices, int number) {
    return choices.get(number % choices.size());
  }
}
