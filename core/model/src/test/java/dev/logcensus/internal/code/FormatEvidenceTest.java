package dev.logcensus.internal.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.statement.Level;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Which interned strings are taken for formats and constants. */
class FormatEvidenceTest {
  @TempDir static Path folder;
  private static ClassSource shop;
  private static List<Message> formats;
  private static List<Message> data;

  private final List<Throwable> faults = new ArrayList<>();
  private final TemplateFinder finder = new TemplateFinder(faults::add);

  @BeforeAll
  static void compile() throws Exception {
    Fixture fixture = Sources.compile(folder, "Formats.java.txt", "indyWithConstants");
    List<Message> all = fixture.run(new Random(1), 1).stream().map(Fixture.Event::format).toList();
    shop = fixture.classSource();
    formats = all.stream().filter(message -> message.level() == Level.WARN).toList();
    data = all.stream().filter(message -> message.level() == Level.ERROR).toList();
  }

  @AfterEach
  void nothingFailed() {
    assertThat(faults).isEmpty();
  }

  @Test
  void aFormatMayComeFromAClassThatTheCallerNames() {
    assertThat(formats)
        .hasSize(8)
        .allMatch(message -> finder.holdsFormat(shop, message))
        .allMatch(message -> finder.holdsFormat(shop, byName("shop.Shop", message.text())));
  }

  @Test
  void onlyThoseThatTheCallersHoldOrTheAnalysisReachesAreConstants() {
    assertThat(formats.stream().filter(m -> finder.holdsConstant(shop, m)).map(Message::text))
        .containsExactly("Own {}", "Lost {}", "Field of a superclass {}");
  }

  @Test
  void internedDataIsNoFormat() {
    assertThat(data)
        .hasSize(2)
        .noneMatch(message -> finder.holdsFormat(shop, message))
        .noneMatch(message -> finder.holdsFormat(shop, byName("shop.Shop", message.text())));
    assertThat(finder.holdsFormat(shop, byName("shop.Shop", "Unrelated {}"))).isFalse();
  }

  @Test
  void withoutTheCallersClassAnyStringIsAFormatAndNoneAConstant() {
    ClassSource withoutShop = name -> name.equals("shop/Shop.class") ? null : shop.open(name);

    assertThat(data)
        .allMatch(message -> finder.holdsFormat(withoutShop, message))
        .noneMatch(message -> finder.holdsConstant(withoutShop, message));
    assertThat(finder.holdsFormat(withoutShop, byName("audit", "Hello Ann {}"))).isTrue();
  }

  /** The time allowed is far too short to decode all constants for each question. */
  @Test
  @Timeout(20)
  void aLargeClassIsReadOnceAndNotAllThatItNames() {
    int constants = 20_000;
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V17, 0, "shop/Large", null, "java/lang/Object", null);
    for (int i = 0; i < constants; i++) {
      writer.newConst("Text number " + i);
      writer.newClass("shop/Other" + i % 5000);
    }
    byte[] large = writer.toByteArray();
    AtomicInteger reads = new AtomicInteger();
    ClassSource source =
        name -> {
          reads.incrementAndGet();
          return name.equals("shop/Large.class") ? new ByteArrayInputStream(large) : null;
        };

    for (int i = 0; i < 2 * constants; i++) {
      Message message = byName("shop.Large", "Text number " + i);
      assertThat(finder.holdsConstant(source, message)).isEqualTo(i < constants);
      assertThat(finder.holdsFormat(source, message)).isEqualTo(i < constants);
    }
    assertThat(reads).hasValueLessThan(600);
  }

  private static Message byName(String logger, String text) {
    return new Message(logger, Level.WARN, text, List.of());
  }
}
