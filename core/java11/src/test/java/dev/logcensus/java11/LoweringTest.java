package dev.logcensus.java11;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.lang.reflect.Constructor;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LoweringTest {
  record Every<T>(boolean z, byte b, char c, short s, int i, long j, float f, double d, T any) {}

  static final class Calls implements Supplier<List<String>> {
    @Override
    public List<String> get() {
      return Stream.of("%d left".formatted(3), null).toList();
    }
  }

  static final class TooNew extends WeakReference<Object> {
    TooNew() {
      super(HexFormat.of());
    }

    boolean isEmpty(Stream<Stream<String>> streams) {
      return refersTo(null) && streams.map(Stream::toList).findAny().isEmpty();
    }
  }

  @Test
  void aLoweredRecordAnswersAsTheRecordDoes() throws Exception {
    Constructor<?> lowered = lowered(Every.class).getDeclaredConstructors()[0];
    Constructor<?> original = Every.class.getDeclaredConstructors()[0];
    lowered.setAccessible(true);
    Object[] base = {true, (byte) 1, 'c', (short) 2, 3, 4L, Float.NaN, 0.0, "any"};
    Object[] others = {false, (byte) 2, 'd', (short) 3, 4, 4L << 32, 1f, -0.0, null};
    Object first = lowered.newInstance(base);

    assertThat(first.getClass().isRecord()).isFalse();
    assertThat(first).isEqualTo(lowered.newInstance(base)).isNotEqualTo("other");
    for (int i = 0; i < base.length; i++) {
      Object[] values = base.clone();
      values[i] = others[i];
      assertThat(lowered.newInstance(values))
          .isNotEqualTo(first)
          .hasSameHashCodeAs(original.newInstance(values))
          .hasToString(original.newInstance(values).toString());
    }
  }

  @Test
  void theTwoReplacedCallsAnswerAlikeAndNeedNothingNewer() throws Exception {
    Constructor<?> constructor = lowered(Calls.class).getDeclaredConstructor();
    constructor.setAccessible(true);
    List<?> list = (List<?>) ((Supplier<?>) constructor.newInstance()).get();

    assertThat(list).isEqualTo(new Calls().get()).isUnmodifiable();
    assertThat(Java11Library.missingFor(List.of(lowerFile(Calls.class), lowerFile(Every.class))))
        .isEmpty();
  }

  @Test
  void newerClassesInheritedMethodsAndMethodReferencesAreFound() throws IOException {
    assertThat(String.join("\n", Java11Library.missingFor(List.of(lowerFile(TooNew.class)))))
        .contains("java/util/HexFormat,", "TooNew.refersTo ", "Stream.toList ");
  }

  private static Class<?> lowered(Class<?> type) throws IOException {
    byte[] bytes = lowerFile(type);
    return new ClassLoader(null) {
      Class<?> define() {
        return defineClass(type.getName(), bytes, 0, bytes.length);
      }
    }.define();
  }

  private static byte[] lowerFile(Class<?> type) throws IOException {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      byte[] lowered = ClassLowering.lower(in.readAllBytes());
      assertThat(ClassLowering.isTooNew(lowered)).isFalse();
      return lowered;
    }
  }
}
