package dev.logcensus.benchmarks.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.logcensus.testkit.LogCorpus;
import dev.logcensus.testkit.LogCorpus.Line;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Writes a large log to the standard output, for timing the command line. Its messages come from a
 * folder of labelled logs or are generated, and each time get other digits.
 */
public final class LogFileWriter {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final long START_SECONDS = 1_800_000_000;
  private static final int LINES_A_SECOND = 125;

  private LogFileWriter() {}

  /** Takes {@code text} or {@code json}, the number of lines, and perhaps the folder. */
  public static void main(String[] arguments) throws IOException {
    boolean json = arguments[0].equals("json");
    long count = Long.parseLong(arguments[1]);
    List<Line> lines = LogCorpus.readOrGenerate(arguments.length > 2 ? arguments[2] : "");
    SplittableRandom random = new SplittableRandom(1);
    String second = "";
    try (BufferedWriter out =
        new BufferedWriter(
            new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8), 1 << 16)) {
      for (long i = 0; i < count; i++) {
        if (i % LINES_A_SECOND == 0) {
          second = TIME.format(Instant.ofEpochSecond(START_SECONDS + i / LINES_A_SECOND));
        }
        String time = second + "." + Long.toString(1000 + i % LINES_A_SECOND * 8).substring(1);
        Line line = lines.get(random.nextInt(lines.size()));
        String thread = "worker-" + random.nextInt(16);
        String message = withOtherDigits(line.message(), random);
        out.write(
            json
                ? asJson(time, thread, line, message)
                : time
                    + " "
                    + line.level()
                    + " ["
                    + thread
                    + "] "
                    + line.logger()
                    + " - "
                    + message);
        out.write('\n');
      }
    }
  }

  private static String asJson(String time, String thread, Line line, String message) {
    JsonObject record = new JsonObject();
    record.addProperty("@timestamp", time.replace(' ', 'T') + "Z");
    record.addProperty("message", message);
    record.addProperty("logger_name", line.logger());
    record.addProperty("thread_name", thread);
    record.addProperty("level", line.level());
    return record.toString();
  }

  /** Changes the digits that follow another digit, so that names such as S3 stay as they are. */
  private static String withOtherDigits(String message, SplittableRandom random) {
    char[] text = message.toCharArray();
    for (int i = 1; i < text.length; i++) {
      if (Character.isDigit(text[i]) && Character.isDigit(text[i - 1])) {
        text[i] = (char) ('0' + random.nextInt(10));
      }
    }
    return new String(text);
  }
}
