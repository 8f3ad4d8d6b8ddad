package dev.logcensus.internal.miner;

import static dev.logcensus.internal.miner.TemplateTokenizer.mix;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The origin of mined messages: a logger, a level and an exception class. Only templates that share
 * all three are ever merged.
 */
record Emitter(String logger, Level level, @Nullable String exception) {
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  static Emitter of(Statement statement) {
    return new Emitter(statement.logger(), statement.level(), statement.exception());
  }

  /**
   * Returns the family of a template whose variables are one word each. A family is the templates
   * with the same punctuation, which are the only ones compared word by word.
   */
  long familyOf(char[] template, int length) {
    return mix(hash(), TemplateTokenizer.skeleton(template, length)) | 1;
  }

  /**
   * Returns the one family of this emitter's {@linkplain FloodFinder floods}, which need have no
   * punctuation in common.
   */
  long floodFamily() {
    return hash() | 1;
  }

  Statement flood(String template) {
    return Statement.of(logger, level, template, exception, Origin.LEARNED, floodFamily());
  }

  private long hash() {
    long hash = mix(HASHER.hashCharsToLong(logger), level.name().hashCode());
    return mix(hash, HASHER.hashCharsToLong(exception == null ? "" : exception));
  }

  // This is written out because a record's generated equals and hashCode take tens of milliseconds
  // to link, which would slow the command line's start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Emitter that
        && logger.equals(that.logger)
        && level == that.level
        && Objects.equals(exception, that.exception);
  }

  @Override
  public int hashCode() {
    return (logger.hashCode() * 31 + level.ordinal()) * 31 + Objects.hashCode(exception);
  }
}
