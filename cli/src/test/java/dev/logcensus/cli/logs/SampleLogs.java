package dev.logcensus.cli.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveOutputStream;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** Writes logs whose true counts are known, and reads logs back. */
public final class SampleLogs {
  public static final Instant START = Instant.parse("2027-03-14T10:00:00Z");

  static final String TRACE =
      """
      java.lang.IllegalStateException: Cannot bill Ann Lee
      and her second line
      \tat com.shop.Web.post(Web.java:31) ~[shop.jar:1.0]
      \tSuppressed: java.io.IOException: closing
      \t\tat com.shop.Files.close(Files.java:5)
      Caused by: java.lang.NullPointerException
      \tat java.base/java.util.Objects.requireNonNull(Objects.java:209)
      \tat com.shop.Ship.label(Ship.java:17)
      \t... 12 common frames omitted
      """;

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  /** The events and the bytes of each template. */
  final Map<String, List<Long>> truth = new TreeMap<>();

  private final StringBuilder text = new StringBuilder();

  /** Five statements of a shop, ten events a second. */
  public static SampleLogs shop(int events) {
    SampleLogs log = new SampleLogs();
    SplittableRandom random = new SplittableRandom(events);
    for (int i = 0; i < events; i++) {
      Instant time = START.plusMillis(100L * i);
      int number = random.nextInt(5000);
      switch (i % 10) {
        case 0 -> log.add(time, "ERROR", "Billing of order <*> failed", number, TRACE);
        case 1 -> log.add(time, "WARN", "Zahlung <*> für Müller fehlt", number, "");
        case 2, 3 -> log.add(time, "INFO", "Session <*> began", new UUID(random.nextLong(), i), "");
        case 4 ->
            log.add(time, "DEBUG", "Settings of <*>:", number, "  size = 7\n\nunindented = yes\n");
        default -> log.add(time, "INFO", "Cart <*> was saved", number, "");
      }
    }
    return log;
  }

  public SampleLogs add(
      Instant time, String level, String template, Object value, String following) {
    String event =
        "%s %-5s [pool-%d] com.shop.Cart - %s\n%s"
            .formatted(
                TIME.format(time),
                level,
                text.length() % 13,
                template.replace("<*>", value.toString()),
                following);
    text.append(event);
    truth.merge(
        template,
        List.of(1L, (long) event.getBytes(UTF_8).length),
        (a, b) -> List.of(a.get(0) + 1, a.get(1) + b.get(1)));
    return this;
  }

  public String text() {
    return text.toString();
  }

  public static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  /** Packs files as {@code zip}, or as {@code tar} and a compression. */
  public static Path archive(Path folder, String kind, Map<String, byte[]> files)
      throws IOException {
    Path file = folder.resolve("logs.packed");
    try (OutputStream raw = Files.newOutputStream(file);
        ArchiveOutputStream<ArchiveEntry> archive =
            new ArchiveStreamFactory()
                .createArchiveOutputStream(
                    kind.substring(0, 3),
                    kind.equals("zip")
                        ? raw
                        : new CompressorStreamFactory()
                            .createCompressorOutputStream(kind.substring(4), raw))) {
      for (Map.Entry<String, byte[]> each : files.entrySet()) {
        archive.putArchiveEntry(
            archive.createArchiveEntry(
                Files.write(folder.resolve("entry"), each.getValue()), each.getKey()));
        archive.write(each.getValue());
        archive.closeArchiveEntry();
      }
    }
    return file;
  }

  /** Saves a log as {@code app.log} in a new folder inside this one, and reads it. */
  public static Snapshot read(Path folder, String text) throws IOException {
    Path file = Files.createTempDirectory(folder, "run").resolve("app.log");
    return Logs.snapshotOf(Files.writeString(file, text), settings(1));
  }

  static LogSettings settings(int threads) {
    return new LogSettings(Rules.DEFAULT, null, List.of(), ZoneOffset.UTC, threads);
  }

  static Map<String, List<Long>> figures(Snapshot snapshot) {
    Map<String, List<Long>> figures = new TreeMap<>();
    snapshot
        .summary()
        .rows()
        .forEach(
            row ->
                figures.put(
                    row.statement().template(),
                    List.of(row.counted().events(), row.counted().bytes())));
    return figures;
  }

  /** Each row as its logger, level, template, exception and events. */
  static Set<String> rows(Snapshot snapshot) {
    Set<String> rows = new TreeSet<>();
    for (Row row : snapshot.summary().rows()) {
      Statement it = row.statement();
      rows.add(
          "%s %s %s [%s] %d"
              .formatted(
                  it.logger(), it.level(), it.template(), it.exception(), row.counted().events()));
    }
    return rows;
  }
}
