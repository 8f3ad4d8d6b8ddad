package dev.logcensus.internal.aggregate;

import static dev.logcensus.internal.statement.Level.INFO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.code.ClassSource;
import dev.logcensus.internal.code.Message;
import dev.logcensus.internal.code.TemplateFinder;
import dev.logcensus.internal.code.TemplateMatcher;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatcherCacheTest {
  @ParameterizedTest
  @CsvSource({"80, 1000", "1000, 80"})
  void aFullCacheLosesOnlyTheEighthThatWasUsedLeast(int mostMatchers, long roomForMatchers) {
    TemplateFinder finder = new TemplateFinder();
    ClassSource noClasses = name -> null;
    Message message = new Message("shop", INFO, "select 1", List.of());
    TemplateMatcher matcher =
        finder.extend(TemplateMatcher.EMPTY, noClasses, message, finder.find(noClasses, message));
    AtomicInteger evictions = new AtomicInteger();
    MatcherCache cache =
        new MatcherCache(
            mostMatchers, roomForMatchers * matcher.bytes(), evictions::incrementAndGet);
    for (int i = 0; i < 80; i++) {
      cache.put("shop" + i, INFO, matcher);
      cache.put("shop" + i, INFO, matcher);
    }
    assertThat(evictions).hasValue(0);
    assertThat(cache.get("shop0", INFO)).isSameAs(matcher);

    cache.put("shop80", INFO, matcher);

    assertThat(evictions).hasValue(1);
    assertThat(
            IntStream.rangeClosed(0, 80).filter(i -> !cache.get("shop" + i, INFO).equals(matcher)))
        .containsExactlyElementsOf(IntStream.rangeClosed(1, 11).boxed().toList());
  }
}
