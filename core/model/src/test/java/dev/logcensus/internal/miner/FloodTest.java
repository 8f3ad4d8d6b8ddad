package dev.logcensus.internal.miner;

import static dev.logcensus.internal.miner.TestMiner.name;
import static dev.logcensus.internal.miner.TestMiner.templateOf;
import static dev.logcensus.internal.miner.TestMiner.templatesOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values that are plain words, of any number. */
class FloodTest {
  private static final List<String> NEIGHBOURS =
      List.of("Unknown command was sent", "Cache is warm", "Pool has run dry");

  private final SplittableRandom random = new SplittableRandom(11);

  /** One to three words from a vocabulary of this size. */
  private Supplier<String> phrases(int vocabulary) {
    List<String> words = Stream.generate(() -> name(random)).limit(vocabulary).toList();
    return () ->
        Stream.generate(() -> words.get(random.nextInt(vocabulary)))
            .limit(random.nextInt(1, 4))
            .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Unknown user <*> from <*>",
        "Saving <*>",
        "<*> has signed up",
        "Moved <*> out of <*> for good",
        "Order{name: <*>; city: <*>}"
      })
  void aFloodOfPhrasesIsOneRowAndLeavesItsNeighboursAlone(String template) {
    for (int vocabulary : List.of(8, 30, 5000)) {
      Supplier<String> phrases = phrases(vocabulary);
      List<String> texts = new ArrayList<>(NEIGHBOURS);
      for (int i = 0; i < 5000; i++) {
        texts.add(
            template
                .replace("from <*>", "from 10.0.0." + i % 200)
                .replaceFirst("<\\*>", phrases.get())
                .replaceFirst("<\\*>", phrases.get()));
      }
      assertThat(templatesOf(texts))
          .as("of %d words", vocabulary)
          .containsExactlyInAnyOrderElementsOf(
              Stream.concat(NEIGHBOURS.stream(), Stream.of(template)).toList());
    }
  }

  @Test
  void combinationsOfAFewWordsAreOneRow() {
    Supplier<String> phrases = phrases(9);
    List<String> texts = new ArrayList<>(NEIGHBOURS);
    Stream.generate(phrases).limit(5000).forEach(texts::add);
    assertThat(templatesOf(texts)).hasSize(NEIGHBOURS.size() + 1).contains("<*>");
  }

  @Test
  void freeTextGathersInOneRowWhileWhatRepeatsKeepsItsOwn() {
    TestMiner reader = new TestMiner();
    Supplier<String> phrases = phrases(100_000);
    int gathered = 0;
    for (int i = 0; i < 20_000; i++) {
      String text = phrases.get() + ", " + phrases.get() + " " + phrases.get();
      gathered += reader.add(text).template().equals("<*>") ? 1 : 0;
      assertThat(reader.add("Cache is warm").template()).isEqualTo("Cache is warm");
    }
    assertThat(gathered).isGreaterThan(18_000);
  }

  @Test
  void statementsThatOnlyBeginAlikeStayApart() {
    List<String> texts =
        Stream.generate(() -> "Failed to " + name(random) + " the " + phrases(1000).get())
            .limit(20)
            .toList();
    assertThat(templatesOf(texts)).hasSameSizeAs(texts);
  }

  @Test
  void queriesThatCompareOtherColumnsStayApart() {
    List<String> texts =
        Stream.of("id=?", "status=?", "due<?", "name like ?", "city in (?,?)", "owner=?", "kind=?")
            .map(test -> "select i1_0.id,i1_0.status from invoice i1_0 where i1_0." + test)
            .toList();
    assertThat(templatesOf(texts))
        .hasSameSizeAs(texts)
        .contains("select <*> from invoice <*> where i1_0.status=?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Login pw=se$ame pin=open secretKey=a!b      | Login pw=<*> pin=<*> secretKey=<*>
          Login pw: sesame                            | Login pw: <*>
          Ran tool --password sesame --verbose        | Ran tool --password <*> --verbose
          Ran tool --api-key s3&ame now               | Ran tool --api-key <*> now
          Sent <password>open sesame</password>       | Sent <password><*></password>
          Sent <a:Secret>open sesame</a:Secret>       | Sent <a:Secret><*></a:Secret>
          Bad: rejected value [three plain words]; no | Bad: rejected value [<*>]; no
          Key (login)=(Ann Lee) is taken              | Key (login)=(<*>) is taken
          binding parameter (1:VARCHAR) <- [Ann Lee]  | binding parameter (<*>:VARCHAR) <- [<*>]
          Saving Order[name=Ann Lee, status=NEW] now  | Saving Order[name=<*>, status=<*>] now
          Order(to=Home(city=New York), note=, id=7)  | Order(to=<*>, note=<*>, id=<*>)
          [Consumer clientId=cart, groupId=shop] Idle | [Consumer clientId=<*>, groupId=<*>] Idle
          owner=User{ann} left, status=failed         | owner=<*> left, status=failed
          Speeds 35 **** 34                           | Speeds <*>
          """)
  void masksAValueThatAKeyAnnounces(String text, String template) {
    assertThat(templateOf(text)).isEqualTo(template);
  }
}
