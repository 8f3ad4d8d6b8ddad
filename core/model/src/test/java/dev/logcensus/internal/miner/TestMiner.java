package dev.logcensus.internal.miner;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;

/** Derives messages of one logger and folds them at the end, as a reader of a summary does. */
final class TestMiner {
  final TemplateMiner deriver = new TemplateMiner();
  final Set<Statement> derived = new HashSet<>();

  static Statement statementOf(String text) {
    return new TestMiner().add(text);
  }

  static String templateOf(String text) {
    return statementOf(text).template();
  }

  static Set<String> templatesOf(List<String> texts) {
    TestMiner reader = new TestMiner();
    texts.forEach(reader::add);
    return reader.templates();
  }

  /** Between {@code shortest} and {@code longest} characters from {@code first} to {@code last}. */
  static String name(SplittableRandom random, char first, char last, int shortest, int longest) {
    char[] name = new char[random.nextInt(shortest, longest + 1)];
    for (int i = 0; i < name.length; i++) {
      name[i] = (char) random.nextInt(first, last + 1);
    }
    return new String(name);
  }

  static String name(SplittableRandom random) {
    return name(random, 'a', 'z', 5, 10);
  }

  Statement add(String text) {
    String prefix = text.substring(0, Math.min(text.length(), Statement.MAX_TEXT));
    Statement statement = deriver.derive("shop", Level.WARN, null, prefix);
    derived.add(statement);
    return statement;
  }

  Set<String> templates() {
    Map<Long, Statement> folded = Folding.fold(derived, deriver.learned());
    Set<String> templates = new TreeSet<>();
    derived.forEach(each -> templates.add(folded.getOrDefault(each.id(), each).template()));
    return templates;
  }
}
