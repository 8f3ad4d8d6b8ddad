package dev.logcensus.cli.layout;

import org.jspecify.annotations.Nullable;

/** The layout of a log without headers, in which each line that is not indented is a message. */
final class BareLayout implements Layout {
  @Override
  public @Nullable LineFields read(String text) {
    if (Chars.isIndented(text) || text.isBlank()) {
      return null;
    }
    LineFields fields = new LineFields();
    fields.message = text;
    fields.mayWrapTrace = true;
    return fields;
  }

  @Override
  public String describe() {
    return "bare messages";
  }
}
