package dev.logcensus.internal.miner;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Derives the statement behind a piece of built text, in at most about 2 MB. Not thread-safe.
 *
 * <p>The first messages of a statement with a word-valued variable come back as statements of their
 * own; {@link Folding} puts those under the template that was learned from them.
 */
public final class TemplateMiner {
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  private final Masker masker = new Masker();
  private final ShapeCache cache = new ShapeCache();
  private final OutlineCache outlines = new OutlineCache();
  private final PatternLearner learner = new PatternLearner();
  private UserMasks masks = new UserMasks(List.of());

  /**
   * Sets the user's own masks, which are applied before any other. A mask that takes too many steps
   * on a message hides all of that message.
   */
  public void useMasks(List<Pattern> patterns) {
    masks = new UserMasks(patterns);
  }

  /**
   * Returns the statement for a message, without allocating if its shape was seen lately.
   *
   * @param logger as returned by {@link GeneratedNames#logger}
   * @param exception as returned by {@link GeneratedNames#className}
   * @param text taken to be cut off if it has {@link Statement#MAX_TEXT} characters or more
   */
  public Statement derive(String logger, Level level, @Nullable String exception, String text) {
    long source =
        TemplateTokenizer.mix(
            TemplateTokenizer.mix(logger.hashCode(), Objects.hashCode(exception)),
            level.name().hashCode());
    // A user's mask may well ask which digit it sees.
    long outline = masks.isEmpty() ? outlines.outlineOf(source, text) : 0;
    Statement known = masks.isEmpty() ? ifFrom(logger, exception, outlines.get(outline)) : null;
    if (known != null) {
      return known;
    }
    TemplateBuffer template = masker.mask(text, masks);
    long key =
        TemplateTokenizer.mix(
            source, TemplateTokenizer.hash(template.array(), 0, template.length()));
    Statement cached = ifFrom(logger, exception, cache.get(key));
    Statement statement =
        cached != null ? cached : firstSighting(key, logger, level, exception, template);
    if (masks.isEmpty()) {
      outlines.offer(outline, template, statement);
    }
    return statement;
  }

  /** The learned statements that {@link #derive} now applies. */
  public Collection<Statement> learned() {
    return learner.learned();
  }

  private Statement firstSighting(
      long key, String logger, Level level, @Nullable String exception, TemplateBuffer template) {
    long family = family(logger, level, exception, template);
    Statement learned = learner.match(family, template.array(), template.length());
    if (learned != null) {
      return learned; // not cached: a flood of names would push everything else out
    }
    if (cache.isFull()) {
      cache.clear();
      outlines.clear();
      learner.forgetShapes();
    }
    Statement masked =
        Statement.of(logger, level, template.toString(), exception, Origin.MASKED, family);
    cache.add(key, masked);
    Map<Long, Statement> folded = learner.observe(masked);
    if (folded.isEmpty()) {
      return masked;
    }
    outlines.clear();
    cache.replace(folded);
    return folded.getOrDefault(masked.id(), masked);
  }

  /** Different names can share a String.hashCode. */
  private static @Nullable Statement ifFrom(
      String logger, @Nullable String exception, @Nullable Statement found) {
    return found != null
            && found.logger().equals(logger)
            && Objects.equals(found.exception(), exception)
        ? found
        : null;
  }

  private static long family(
      String logger, Level level, @Nullable String exception, TemplateBuffer template) {
    long hash = TemplateTokenizer.mix(HASHER.hashCharsToLong(logger), level.name().hashCode());
    hash = TemplateTokenizer.mix(hash, HASHER.hashCharsToLong(exception == null ? "" : exception));
    return TemplateTokenizer.mix(
            hash, TemplateTokenizer.skeleton(template.array(), template.length()))
        | 1;
  }
}
