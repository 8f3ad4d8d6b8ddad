package dev.logcensus.internal.rules;

import dev.logcensus.internal.text.Printable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows a rules file and holds the last good version of it. It has no thread and no clock, and
 * never throws. One thread at a time may watch, poll and reload; any thread may read the results.
 */
public final class RulesWatcher {
  private record ParsedFile(RulesSource source, RulesContent reading) {}

  private volatile RulesSource source = RulesSource.NONE;
  private volatile Rules rules = Rules.DEFAULT;
  private volatile String error = "";

  /** The latest reading. */
  private @Nullable RulesContent seen;

  /** Whether {@link #seen} still waits for a second read to agree. */
  private boolean pending;

  /** What {@link #rules} was parsed from. */
  private @Nullable ParsedFile origin;

  /** Switches to this source and loads it at once. If that fails, the last good rules stay. */
  public void watch(RulesSource source) {
    this.source = source;
    reload();
  }

  /** Loads the source at once, without waiting for a second read to agree. */
  public void reload() {
    if (source.isNamed()) {
      load(true);
    } else {
      origin = null;
      rules = Rules.DEFAULT;
      error = "";
    }
  }

  /**
   * Reads the source, and acts on a change once two reads in a row agree. A file that is being
   * saved is for a moment missing, empty or cut short, and the cut can be valid.
   */
  public void poll() {
    if (source.isNamed()) {
      load(false);
    }
  }

  /** Returns the rules in force. The instance changes only when the source or its content has. */
  public Rules rules() {
    return rules;
  }

  /** Returns the file that the rules in force were read from, for another process to parse. */
  public Optional<byte[]> content() {
    return Optional.ofNullable(origin).map(parsed -> parsed.reading().bytes().clone());
  }

  /** Returns why the source's present content is not in force, or "" when it is. */
  public String error() {
    return error;
  }

  public String source() {
    return source.toString();
  }

  private void load(boolean atOnce) {
    try {
      RulesContent reading = source.read();
      if (!atOnce && !reading.equals(seen)) {
        seen = reading;
        pending = true;
      } else if (atOnce || pending) {
        seen = reading;
        pending = false;
        apply(reading);
      }
    } catch (InvalidRulesException e) {
      error = String.valueOf(e.getMessage());
    } catch (RuntimeException | StackOverflowError e) {
      report("the file cannot be loaded: " + e + ". Write it more simply.");
    } catch (OutOfMemoryError e) {
      seen = null; // The next poll then sees the change again.
      throw e;
    }
  }

  private void apply(RulesContent reading) throws InvalidRulesException {
    if (!reading.problem().isEmpty()) {
      report(reading.problem());
      return;
    }
    ParsedFile next = new ParsedFile(source, reading);
    if (!next.equals(origin)) {
      rules = RulesParser.parse(reading.bytes(), source(), source.folder());
      origin = next;
    }
    error = "";
  }

  private void report(String problem) {
    error = Printable.of(source + ": " + problem);
  }
}
