package dev.logcensus.benchmarks.template;

import dev.logcensus.internal.statement.Statement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The baseline for the mining benchmark: the miner's main masking rules in java.util.regex, made as
 * fast as they easily can be. All kinds of value are one pattern, tried only where a word starts,
 * and matchers are reused. It learns nothing and knows no JSON, so it does less than the miner.
 */
final class RegexMasker {
  private static final String WORD = "\\w++(?:[-.'@/+%#$~]{1,4}+\\w++)*+";
  private static final String PATH_REST = "[^\\s\"'<>()\\[\\]]*(?<![.,;:!?])";
  private static final String CALENDAR =
      "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Wed|Thu|Fri|Sat|Sun";
  private static final String UNIT =
      "(?i:[kmgt]i?b|b|bytes?|[nm]?s|secs?|(?:milli)?seconds?|min|minutes?|hours?|[kmg]hz|utc|gmt)";

  private static final String VALUE =
      String.join(
          "|",
          "\"(?:[^\"\\\\]|\\\\.)*+\"|'[^']*+'",
          "(?:\\w++://|[A-Za-z]:\\\\|/(?=\\w))" + PATH_REST,
          "(?:\\p{XDigit}{1,4}+:){5,7}\\p{XDigit}++",
          "[-+<]?(?=[-.'+%#$~\\p{Alpha}_]*+[\\d@/])" + WORD + "(?: " + UNIT + "\\b)?",
          "(?:[\\w-]++\\.)+(?:com|net|org|edu|local|[a-z]{2}|xml|json|log|txt)\\b(?![.(=])",
          "\\p{XDigit}{8,}+\\b",
          "(?:true|false|null|localhost)\\b",
          "(?:" + CALENDAR + ")(?=,? ++(?:\\d|" + CALENDAR + "))",
          "(?<=[\\[(])\\w++(?:, ?\\w++)++(?=[\\])])");

  private final Matcher values = Pattern.compile("(?<!\\w)(?:" + VALUE + ")").matcher("");
  private final Matcher runs =
      Pattern.compile("<\\*>(?:[ ,;:|#/+&-]{0,4}+<\\*>| \\(<\\*>\\))++").matcher("");
  private final Matcher blanks = Pattern.compile("\\s\\s++").matcher("");

  String mask(String text) {
    String masked = values.reset(text).replaceAll(Statement.VARIABLE);
    masked = runs.reset(masked).replaceAll(Statement.VARIABLE);
    return blanks.reset(masked).replaceAll(" ");
  }
}
