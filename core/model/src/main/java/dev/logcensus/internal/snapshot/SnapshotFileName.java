package dev.logcensus.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.logcensus.internal.base.Hex;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Builds and parses the names of files in a snapshot folder. A name says enough to merge and expire
 * files without opening them, and tells our files from anything else in the folder.
 *
 * @param run 16 hex digits, or {@link #MIXED}
 */
record SnapshotFileName(
    String service, long fromMillis, long toMillis, String run, boolean isMerged) {
  static final String MIXED = "mixed";

  private static final int MAX_SLUG = 48;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final Pattern NAME =
      Pattern.compile(
          "([a-z0-9.-]+)_([0-9TZ]{16})_([0-9TZ]{16})_([0-9a-f]{16}|mixed)_(m?)\\d+\\.lcs");

  static Optional<SnapshotFileName> parse(String name) {
    Matcher match = NAME.matcher(name);
    if (!match.matches()) {
      return Optional.empty();
    }
    try {
      long from = TIME.parse(match.group(2), Instant::from).toEpochMilli();
      long to = TIME.parse(match.group(3), Instant::from).toEpochMilli();
      return Optional.of(
          new SnapshotFileName(
              match.group(1), from, to, match.group(4), !match.group(5).isEmpty()));
    } catch (DateTimeParseException noDate) {
      return Optional.empty();
    }
  }

  static String ofInterval(String service, Snapshot snapshot) {
    long sequence = snapshot.parts().stream().mapToLong(Part::sequence).max().orElse(0);
    return name(service, snapshot, Long.toString(sequence));
  }

  /**
   * Names a merged file by its number of pieces. That is more than any of its inputs has, so it
   * never takes the name of one.
   */
  static String ofMerged(String service, Snapshot snapshot) {
    return name(service, snapshot, "m" + snapshot.parts().stream().mapToLong(Part::pieces).sum());
  }

  static String ofSaved(Snapshot snapshot) {
    Source source = snapshot.parts().get(0).source();
    String time = TIME.format(Instant.ofEpochMilli(snapshot.toMillis()));
    return String.join("_", slug(source.service()), time, Hex.of(source.run()))
        + SnapshotFile.EXTENSION;
  }

  /**
   * Converts a name to a form that is safe on every file system. A hash keeps different names
   * apart.
   */
  static String slug(String name) {
    String safe =
        name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9.-]+", "-").replaceAll("^[.-]+", "");
    if (safe.equals(name) && !safe.isEmpty() && safe.length() <= MAX_SLUG) {
      return name;
    }
    String hash = Hex.ofInt(Hashing.komihash5_0().hashBytesToInt(name.getBytes(UTF_8)));
    return safe.isEmpty()
        ? hash
        : safe.substring(0, Math.min(safe.length(), MAX_SLUG)) + "-" + hash;
  }

  private static String name(String service, Snapshot snapshot, String number) {
    List<Long> runs =
        snapshot.parts().stream().map(part -> part.source().run()).distinct().toList();
    return String.join(
            "_",
            service,
            TIME.format(Instant.ofEpochMilli(snapshot.fromMillis())),
            TIME.format(Instant.ofEpochMilli(snapshot.toMillis())),
            runs.size() == 1 ? Hex.of(runs.get(0)) : MIXED,
            number)
        + SnapshotFile.EXTENSION;
  }
}
