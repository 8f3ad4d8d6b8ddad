package dev.logcensus.cli.envelope;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.cli.layout.Chars;
import dev.logcensus.cli.layout.LineFields;
import org.jspecify.annotations.Nullable;

/** A line while its envelopes are taken off, and what those have said about it. */
final class Contents {

  /** It has several lines if a record held several. */
  String text;

  /** The names that tell its writer from others, each after a line feed. Null outside envelopes. */
  @Nullable String stream;

  /** The time, level and logger by the envelopes, if they give any. */
  @Nullable LineFields known;

  /** Whether the next line of the stream is the rest of this one. */
  boolean isPartial;

  /** Whether it was an application's own record, so that {@link #known} is the event. */
  boolean isEvent;

  /** The pieces of a split line must be in one stream, and only the first has inner envelopes. */
  private boolean maySplit;

  Contents(String line) {
    text = Chars.withoutControls(line);
  }

  /**
   * Takes off one envelope.
   *
   * @param source what it says of the line's writer
   */
  void enter(String inner, @Nullable String source, @Nullable LineFields said) {
    text = inner;
    stream = requireNonNullElse(stream, "") + (source == null || maySplit ? "" : "\n" + source);
    if (said != null && known != null) {
      said.complete(known);
    }
    known = said == null ? known : said;
  }

  /** Says that the last envelope splits long lines, and whether it has split this one. */
  void splits(boolean isSplit) {
    maySplit = true;
    isPartial = isSplit;
  }

  Contents copy() {
    Contents copy = new Contents("");
    copy.text = text;
    copy.stream = stream;
    copy.maySplit = maySplit;
    return copy;
  }
}
