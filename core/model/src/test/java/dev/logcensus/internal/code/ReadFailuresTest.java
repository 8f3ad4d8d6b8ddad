package dev.logcensus.internal.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logcensus.internal.statement.Statement.Origin;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** A class that cannot be read now, one that never can, and a bug each have their own outcome. */
class ReadFailuresTest {
  @TempDir static Path folder;
  private static Fixture shop;
  private static List<Message> messages;

  private final List<Throwable> faults = new ArrayList<>();

  @BeforeAll
  static void compile() throws Exception {
    shop = Fixture.java(folder, "indyWithConstants");
    messages = shop.run(new Random(1), 1).stream().map(Fixture.Event::finished).toList();
  }

  @Test
  void whicheverReadFailsTheCallThrowsAndTheNextOneIsRight() {
    Message inherited = startingWith("Inherited greeting");
    Message bundled = withoutStack(startingWith("Closed by"));
    Finding found = new TemplateFinder(faults::add).find(shop.classSource(), inherited);

    assertRecovers((finder, source) -> finder.find(source, inherited).toString());
    assertRecovers((finder, source) -> finder.find(source, bundled).toString());
    assertRecovers((finder, source) -> finder.holdsConstant(source, bundled));
    assertRecovers((finder, source) -> finder.holdsFormat(source, inherited));
    assertRecovers(
        (finder, source) ->
            finder
                .extend(TemplateMatcher.EMPTY, source, inherited, found, false)
                .closest(bundled.text(), false)
                .template());
    assertThat(faults).isEmpty();
  }

  @Test
  void aDamagedClassIsNoFault() throws IOException {
    byte[] intact = Files.readAllBytes(shop.classes.resolve("shop/Shop.class"));
    Random random = new Random(3);
    for (int i = 0; i < 500; i++) {
      byte[] damaged = intact.clone();
      for (int bytes = 1 + random.nextInt(6); bytes > 0; bytes--) {
        damaged[random.nextInt(damaged.length)] =
            (byte) (random.nextBoolean() ? 0 : random.nextInt());
      }
      ClassSource source =
          name -> name.equals("shop/Shop.class") ? new ByteArrayInputStream(damaged) : null;
      TemplateFinder finder = new TemplateFinder(faults::add);
      Message message = messages.get(random.nextInt(messages.size()));
      finder.holdsFormat(source, message);
      finder.find(source, withoutStack(message));
    }
    assertThat(faults).isEmpty();
  }

  @Test
  void aClassThatIsTooCostlyGivesTextAndIsNoFault() {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V17, 0, "shop/Shop", null, "java/lang/Object", null);
    for (int overload = 0; overload < 12; overload++) {
      String descriptor = "(" + "I".repeat(overload) + ")V";
      MethodVisitor method = writer.visitMethod(0, "concatenation", descriptor, null, null);
      for (int i = 0; i < 4000; i++) {
        method.visitLdcInsn("x".repeat(60_000));
        method.visitInsn(Opcodes.POP);
      }
      method.visitInsn(Opcodes.RETURN);
      method.visitMaxs(0, 0);
    }
    byte[] costly = writer.toByteArray();
    ClassSource source =
        name -> name.equals("shop/Shop.class") ? new ByteArrayInputStream(costly) : null;

    assertThatThrownBy(
            () -> new Classes(source, new CodeCache(0)).methods("shop/Shop", "concatenation"))
        .isInstanceOf(Budget.ExhaustedException.class);
    assertThat(new TemplateFinder(faults::add).find(source, startingWith("Saving")).origin())
        .isEqualTo(Origin.TEXT);
    assertThat(faults).isEmpty();
  }

  @Test
  void anUnexpectedFailureGivesTextAndIsReported() {
    RuntimeException bug = new IllegalStateException();
    ClassSource broken =
        new ClassSource() {
          @Override
          public InputStream open(String name) throws IOException {
            return shop.classSource().open(name);
          }

          @Override
          public long id() {
            throw bug;
          }
        };

    Finding found = new TemplateFinder(faults::add).find(broken, startingWith("Saving"));

    assertThat(found.origin()).isEqualTo(Origin.TEXT);
    assertThat(found.source().method()).isEqualTo("concatenation");
    assertThat(faults).containsExactly(bug);
  }

  /** Fails each read that the call makes in turn, in each way that a read can fail. */
  private void assertRecovers(BiFunction<TemplateFinder, ClassSource, Object> call) {
    AtomicInteger reads = new AtomicInteger();
    Object right =
        call.apply(
            new TemplateFinder(faults::add),
            name -> {
              reads.incrementAndGet();
              return shop.classSource().open(name);
            });
    assertThat(reads).hasPositiveValue();
    List<ClassSource> failures =
        List.of(
            name -> {
              throw new IOException("Too many open files");
            },
            name -> {
              throw new IllegalStateException("zip file closed");
            },
            name -> {
              InputStream closed = InputStream.nullInputStream();
              closed.close();
              return closed;
            });
    for (int read = 0; read < reads.get(); read++) {
      for (ClassSource failure : failures) {
        AtomicInteger left = new AtomicInteger(read);
        ClassSource source =
            name -> (left.getAndDecrement() == 0 ? failure : shop.classSource()).open(name);
        TemplateFinder finder = new TemplateFinder(faults::add);

        assertThatThrownBy(() -> call.apply(finder, source))
            .isInstanceOf(UncheckedIOException.class);
        assertThat(call.apply(finder, source)).isEqualTo(right);
      }
    }
  }

  private static Message withoutStack(Message message) {
    return new Message(message.logger(), message.level(), message.text(), List.of());
  }

  private static Message startingWith(String start) {
    return messages.stream().filter(m -> m.text().startsWith(start)).findFirst().orElseThrow();
  }
}
