package dev.logcensus.internal.miner;

import static dev.logcensus.internal.miner.TestMiner.name;
import static dev.logcensus.internal.miner.TestMiner.statementOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FoldingTest {
  private final SplittableRandom random = new SplittableRandom(4);

  private List<Statement> logins(int count) {
    return Stream.generate(() -> statementOf("User " + name(random) + " logged in"))
        .limit(count)
        .toList();
  }

  private Statement learnedLogin() {
    return Folding.fold(logins(40), List.of()).values().iterator().next();
  }

  @Test
  void learnsFromStatementsThatNoDeriverSawTogether() {
    List<Statement> logins = logins(40);
    Map<Long, Statement> folded = Folding.fold(logins, List.of());
    assertThat(folded).hasSameSizeAs(logins);
    assertThat(folded.values()).extracting(Statement::template).containsOnly("User <*> logged in");
  }

  @Test
  void appliesKnownPatternsToMaskedStatementsOfTheSameId() {
    Statement learned = learnedLogin();
    Statement numeric = statementOf("User 17 logged in");
    Statement named = statementOf("User ann logged in");
    List<Statement> all = List.of(numeric, named, statementOf("User ann logged out"));
    assertThat(numeric.id()).isEqualTo(learned.id());
    assertThat(Folding.fold(all, List.of(learned)))
        .isEqualTo(Map.of(numeric.id(), learned, named.id(), learned));
  }

  @Test
  void leavesLiteralsWithheldTextAndOtherSourcesAlone() {
    String text = "User ann logged in";
    TemplateMiner deriver = new TemplateMiner();
    List<Statement> others =
        List.of(
            Statement.literal("shop", Level.WARN, text, null),
            statementOf(text).withheld(),
            deriver.derive("bank", Level.WARN, null, text),
            deriver.derive("shop", Level.INFO, null, text),
            deriver.derive("shop", Level.WARN, "java.io.IOException", text));
    assertThat(Folding.fold(others, List.of(learnedLogin()))).isEmpty();
  }

  @Test
  void theFamilyIsTheSameInEveryJvm() {
    assertThat(statementOf("User ann logged in").family()).isEqualTo(2689160789198448411L);
  }

  @Test
  void isOrderIndependentAndIdempotentAndKeepsFamilies() {
    int foldedInAll = 0;
    for (int seed = 0; seed < 120; seed++) {
      List<Statement> statements = randomStatements();
      List<Statement> known = new ArrayList<>(Folding.fold(randomStatements(), List.of()).values());
      Map<Long, Statement> folded = Folding.fold(statements, known);
      foldedInAll += folded.size();

      Collections.shuffle(statements, new Random(seed));
      Collections.shuffle(known, new Random(seed));
      assertThat(Folding.fold(statements, known)).isEqualTo(folded);

      List<Statement> result = new ArrayList<>();
      for (Statement statement : statements) {
        Statement general = folded.getOrDefault(statement.id(), statement);
        result.add(general);
        assertThat(general.family()).isIn(statement.family(), Emitter.of(statement).floodFamily());
        assertThat(general.origin() == Origin.LEARNED)
            .isEqualTo(folded.containsKey(statement.id()));
      }
      assertThat(Folding.fold(result, known)).isEmpty();
      assertThat(Folding.fold(result, List.of())).isEmpty();
    }
    assertThat(foldedInAll).isGreaterThan(1000);
  }

  /** Each place draws on a pool of its own size, so that many groups lie near a threshold. */
  private List<Statement> randomStatements() {
    int[] pools = random.ints(4, 0, 7).map(power -> 1 << power).toArray();
    String gap = random.nextInt(3) == 0 ? "的" : " ";
    List<Statement> statements = new ArrayList<>();
    for (int i = random.nextInt(150); i >= 0; i--) {
      StringBuilder text = new StringBuilder("Sent for user");
      for (int pool : pools) {
        int word = random.nextInt(pool);
        text.append(gap).append(word == 5 ? "5" : name(new SplittableRandom(word)));
      }
      statements.add(statementOf(text.toString()));
    }
    return statements;
  }
}
