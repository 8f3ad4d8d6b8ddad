package dev.logcensus.cli.envelope;

import static java.util.Objects.requireNonNull;

import dev.logcensus.cli.layout.Chars;
import dev.logcensus.cli.layout.LineFields;
import dev.logcensus.cli.layout.RecordKeys;
import dev.logcensus.internal.records.Field;
import dev.logcensus.internal.records.FieldValues;
import dev.logcensus.internal.records.RecordParser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An envelope that is a record with the line as its message: a JSON object or a row of CSV. */
abstract class RecordEnvelope implements Envelope {
  /** The last parts of the keys that tell one writer from another, as {@link RecordKeys#plain}. */
  private static final Pattern SOURCE_KEY =
      Pattern.compile(
          "(?:.*\\.)?(?:(?:log)?stream(?:name)?|(?:pod|container|host|computer)(?:\\.?(?:name|id))?|pid"
              + "|syslogidentifier|service|instance|app|file\\.?(?:name|path))");

  /** The keys and values by which Fluent Bit, Fluentd and the journal mark a piece of a line. */
  private static final Map<String, String> PARTIAL =
      Map.of(
          "_p",
          "P",
          "logtag",
          "P",
          "partial_last",
          "false",
          "CONTAINER_PARTIAL_MESSAGE",
          "true",
          "_LINE_BREAK",
          "line-max");

  /** These keys name the program that wrote a line, and no logger of it. */
  private static final Pattern PROGRAM_KEY =
      Pattern.compile("(?i).*(?:ident|identifier|appname|dataset|category)");

  final RecordParser parser;
  private final boolean endsLines;
  private final boolean maySplit;

  RecordEnvelope(List<Map<String, String>> sample) {
    Set<String> others = new LinkedHashSet<>();
    sample.forEach(record -> others.addAll(record.keySet()));
    // Docker ends each line with its line feed, and a piece of a line without one.
    endsLines =
        sample.stream()
            .anyMatch(
                record ->
                    record.containsKey("stream") && record.getOrDefault("log", "").endsWith("\n"));
    maySplit = endsLines || PARTIAL.keySet().stream().anyMatch(others::contains);
    others.removeIf(path -> !SOURCE_KEY.matcher(RecordKeys.plain(path)).matches());
    others.addAll(PARTIAL.keySet());
    parser = new RecordKeys(sample).parser(List.copyOf(others));
  }

  /** Returns the fields of a record, or null if the text is none. */
  abstract @Nullable FieldValues parse(String text);

  @Override
  public boolean open(Contents line) {
    FieldValues values = parse(line.text);
    if (values == null) {
      return false;
    }
    LineFields said = LineFields.of(values, line.text);
    String message = values.get(Field.MESSAGE);
    boolean isSplit = endsLines && message != null && !message.endsWith("\n");
    List<String> sources = new ArrayList<>();
    for (Map.Entry<String, String> other : values.others().entrySet()) {
      if (PARTIAL.containsKey(other.getKey())) {
        isSplit |= other.getValue().equals(PARTIAL.get(other.getKey()));
      } else {
        sources.add(other.getValue());
      }
    }
    // The journal writes its keys in any order.
    Collections.sort(sources);
    String inner = message == null ? "" : isSplit ? message : withoutLineEnd(message);
    line.isEvent = message == null || (said.hasLevel && namesLogger(values, said));
    line.enter(Chars.withoutControls(inner), String.join("\n", sources), said);
    if (maySplit || isSplit) {
      line.splits(isSplit);
    }
    return true;
  }

  private static boolean namesLogger(FieldValues values, LineFields said) {
    return said.logger != null
        && !PROGRAM_KEY.matcher(requireNonNull(values.pathOf(Field.LOGGER))).matches();
  }

  private static String withoutLineEnd(String text) {
    int end = text.length();
    while (end > 0 && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
      end--;
    }
    return text.substring(0, end).replace("\r\n", "\n");
  }
}
