package dev.logcensus.internal.miner;

import static dev.logcensus.internal.miner.TestMiner.name;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TemplateMinerTest {
  private static final String[] PIECES =
      ("\"~'~\\~\\\"~{~}~[~]~(~)~<~>~*~<*>~{}~:~::~=~,~, ~.~..~/~://~@~-~+~$~ ~ ~\n~\0~\u001B[~"
              + "\uD83D~\uDE00~\u202E~\u2028~\uFFFC~用户~「~」~、~é~a~u~ab~7~0x~ms~KB~May~null~GET ~"
              + "msg~\"msg\":~msg=~password~pwd=~Bearer ~com~Cart~Exception~users: ~`~’~42~ipv4~utf-8~k8s~S3~a.b.~A[k=~k=~--password ~<pw>~</~ value [~***~i1_0.id")
          .split("~", -1);

  private static final Pattern DIGIT = Pattern.compile("[0-9]");

  private final SplittableRandom random = new SplittableRandom(5);
  private final TemplateMiner deriver = new TemplateMiner();

  /** Few kinds of piece at a time, so that runs and nestings of them turn up. */
  private String hostileText() {
    int[] kinds = random.ints(random.nextInt(1, 12), 0, PIECES.length).toArray();
    int length = random.nextInt(4) == 0 ? Statement.MAX_TEXT : random.nextInt(40);
    StringBuilder text = new StringBuilder();
    while (text.length() < length) {
      boolean anyChar = random.nextInt(200) == 0;
      text.append(
          anyChar ? (char) random.nextInt() + "" : PIECES[kinds[random.nextInt(kinds.length)]]);
    }
    return text.substring(0, length);
  }

  private static boolean isPrintable(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> true;
    };
  }

  @Test
  void theTemplateNeverDependsOnWhichDigitsCameBefore() {
    Masker masker = new Masker();
    UserMasks none = new UserMasks(List.of());
    for (int i = 0; i < 5000; i++) {
      String text = hostileText();
      TemplateMiner fresh = i % 10 == 0 ? new TemplateMiner() : null;
      String blind = masker.mask(text, none).toString().replaceAll("[0-9]", "0");
      for (int variant = 0; variant < 4; variant++) {
        String other = DIGIT.matcher(text).replaceAll(digit -> "" + random.nextInt(10));
        String template = masker.mask(other, none).toString();
        assertThat(template.replaceAll("[0-9]", "0")).as(other).isEqualTo(blind);
        if (fresh != null) {
          assertThat(fresh.derive("shop", Level.INFO, null, other).template()).isEqualTo(template);
        }
      }
    }
  }

  @Test
  void aUsersMaskTellsDigitsApart() {
    deriver.useMasks(List.of(Pattern.compile("7 [a-z]+")));
    for (int i = 0; i < 3; i++) {
      assertThat(deriver.derive("a", Level.INFO, null, "Gate 5 open").template())
          .isEqualTo("Gate <*> open");
    }
    assertThat(deriver.derive("a", Level.INFO, null, "Gate 7 open").template())
        .isEqualTo("Gate <*>");
  }

  @Test
  @Timeout(60)
  void anyStringGivesAShortPrintableTemplate() {
    for (int i = 0; i < 30_000; i++) {
      String text = hostileText();
      Statement statement = deriver.derive("shop", Level.INFO, null, text);
      String template = statement.template();
      boolean sound =
          template.length() <= 288
              && template.codePoints().allMatch(TemplateMinerTest::isPrintable)
              && statement.family() != 0;
      assertThat(sound).as(() -> text + " gave " + template).isTrue();
    }
  }

  @Test
  void maskingDependsOnTheMessageAlone() {
    Masker used = new Masker();
    UserMasks none = new UserMasks(List.of());
    for (int i = 0; i < 5000; i++) {
      String text = hostileText();
      assertThat(used.mask(text, none).toString())
          .isEqualTo(new Masker().mask(text, none).toString());
    }
  }

  @Test
  void namesWithTheSameHashCodeStayApart() {
    for (String name : List.of("Aa", "BB", "Aa")) {
      assertThat(deriver.derive(name, Level.INFO, null, "Lost 1").logger()).isEqualTo(name);
      assertThat(deriver.derive("shop", Level.INFO, name, "Lost 1").exception()).isEqualTo(name);
    }
  }

  @Test
  void memoryIsSmallWhenIdleAndBoundedUnderAnyFlood() {
    assertThat(bytesHeldBy(() -> Stream.generate(TemplateMiner::new).limit(200).toList()))
        .isBetween(200 * 1000L, 200 * 10_000L);
    assertThat(bytesHeldBy(() -> flooded(650))).isBetween(100_000L, 3_000_000L);
    assertThat(bytesHeldBy(() -> flooded(5000))).isBetween(100_000L, 3_000_000L);
  }

  /** As many learned patterns as it keeps, then new shapes; all as long as they can be. */
  private TemplateMiner flooded(int shapes) {
    TemplateMiner flooded = new TemplateMiner();
    String sentence = (" " + "я".repeat(20)).repeat(11);
    for (int flood = 0; flood < 270; flood++) {
      String logger = name(random, 'а', 'я', 256, 256);
      for (int i = 0; i < 36; i++) {
        flooded.derive(logger, Level.INFO, logger + "!", name(random) + sentence);
      }
    }
    for (int i = 0; i < shapes; i++) {
      String logger = name(random, 'а', 'я', 256, 256);
      flooded.derive(logger, Level.INFO, logger + "!", sentence);
    }
    assertThat(flooded.learned()).hasSize(256);
    return flooded;
  }

  /** Takes the median, since what an earlier test has left may be collected during one try. */
  private static long bytesHeldBy(Supplier<Object> maker) {
    return LongStream.generate(() -> bytesFreedWith(maker)).limit(3).sorted().toArray()[1];
  }

  /** How far the live heap falls when the object is let go. */
  private static long bytesFreedWith(Supplier<Object> maker) {
    List<Object> holder = new ArrayList<>(List.of(maker.get()));
    long with = liveHeap();
    assertThat(holder).hasSize(1); // keeps it alive until now
    holder.clear();
    return with - liveHeap();
  }

  private static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }
}
