package dev.logcensus.cli.view;

import dev.logcensus.internal.text.Printable;
import java.util.Collection;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Writes CSV in which log text cannot act as a spreadsheet formula or a terminal escape. */
final class Csv {
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();

  /** Where a formula could begin: at the start, and after what some locales split cells at. */
  private static final Pattern FORMULA = Pattern.compile("(^|;)(?=[\\h\"]*[=+\\-@＝＋－＠])");

  private Csv() {}

  /** Returns one record with its line end. A cell is a number, a text or null. */
  static String line(Collection<? extends @Nullable Object> cells) {
    return FORMAT.format(
            cells.stream().map(cell -> cell instanceof String text ? inert(text) : cell).toArray())
        + "\n";
  }

  private static String inert(String text) {
    return FORMULA.matcher(Printable.of(text)).replaceAll("$1'");
  }
}
