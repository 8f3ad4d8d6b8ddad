package dev.logcensus.internal.miner;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Infers the template behind a message from its text alone, which is called mining. It masks the
 * values, then applies the patterns learned from earlier messages, in a few megabytes of heap. Not
 * thread-safe.
 *
 * <p>The first messages of a statement with a word-valued variable come back as statements of their
 * own; {@link Folding} later merges those into the template that was learned from them.
 */
public final class TemplateMiner {
  private final TemplateMasker masker = new TemplateMasker();
  private final PatternLearner learner = new PatternLearner();

  /** See {@link TemplateMasker#useMasks}. */
  public void useMasks(List<Pattern> patterns) {
    masker.useMasks(patterns);
  }

  /** Takes the same arguments as {@link TemplateMasker#mask}. */
  public Statement derive(String logger, Level level, @Nullable String exception, String text) {
    return learner.generalise(masker.mask(logger, level, exception, text), 1);
  }

  /** Returns the learned statements that {@link #derive} now applies. */
  public Collection<Statement> learned() {
    return learner.learned();
  }
}
