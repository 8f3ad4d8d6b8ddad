package dev.logcensus.internal.summary;

import java.util.Locale;
import java.util.Optional;

/** Says what the byte figures of a summary measure. Snapshots store the ordinal. */
public enum BytesMeaning {
  /** What the events added to the log, layout included. */
  WRITTEN,
  /**
   * An estimate from message and stack trace: format 1, the fleet's raw records, and destinations
   * that cannot be measured.
   */
  MESSAGE,
  /** A sum of both. */
  MIXED;

  /** Returns the name that reports use. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * Whether bytes are estimated, in which case a row's error does not bound what was really
   * written.
   */
  public boolean isEstimate() {
    return this != WRITTEN;
  }

  /** Returns what a reader of byte figures or costs must be told, if anything. */
  public Optional<String> caution() {
    return Optional.ofNullable(
        switch (this) {
          case WRITTEN -> null;
          case MESSAGE -> "Bytes are estimates, from the message and stack trace.";
          case MIXED -> "Some bytes are measured, and some are estimates.";
        });
  }

  public BytesMeaning plus(BytesMeaning other) {
    return this == other ? this : MIXED;
  }
}
