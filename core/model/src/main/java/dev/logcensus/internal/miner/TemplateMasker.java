package dev.logcensus.internal.miner;

import static dev.logcensus.internal.miner.TemplateTokenizer.mix;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a message into a statement whose template has the values masked (see {@link Masker}). The
 * result depends on that message alone. Not thread-safe.
 */
public final class TemplateMasker {
  private final Masker masker = new Masker();
  private final ShapeCache cache = new ShapeCache();
  private UserMasks masks = new UserMasks(List.of());

  /**
   * Sets the user's own masks, which are applied before any other. A mask that takes too many steps
   * on a message hides all of that message.
   */
  public void useMasks(List<Pattern> patterns) {
    masks = new UserMasks(patterns);
  }

  /**
   * Returns the statement for a message, without allocating if its template was seen lately.
   *
   * @param logger as returned by {@link GeneratedNames#logger}
   * @param exception as returned by {@link GeneratedNames#className}
   * @param text taken to be cut off if it has {@link Statement#MAX_TEXT} characters or more
   */
  public Statement mask(String logger, Level level, @Nullable String exception, String text) {
    TemplateBuffer template = masker.mask(text, masks);
    return statementOf(logger, level, exception, template.array(), template.length());
  }

  /** Returns the statement for a request in an access log: see {@link RequestTemplate}. */
  public Statement maskRequest(
      String logger, Level level, String method, String path, String status) {
    char[] template = RequestTemplate.of(method, path, status, masks).toCharArray();
    return statementOf(logger, level, null, template, template.length);
  }

  private Statement statementOf(
      String logger, Level level, @Nullable String exception, char[] template, int length) {
    long source = mix(mix(logger.hashCode(), Objects.hashCode(exception)), level.ordinal());
    long key = mix(source, TemplateTokenizer.hash(template, 0, length));
    Statement cached = cache.get(key);
    // Different names can share a String.hashCode.
    if (cached != null
        && cached.logger().equals(logger)
        && Objects.equals(cached.exception(), exception)) {
      return cached;
    }
    long family = new Emitter(logger, level, exception).familyOf(template, length);
    Statement masked =
        Statement.of(
            logger, level, new String(template, 0, length), exception, Origin.MASKED, family);
    cache.add(key, masked);
    return masked;
  }
}
