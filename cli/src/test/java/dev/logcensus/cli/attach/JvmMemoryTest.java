package dev.logcensus.cli.attach;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmMemoryTest {
  private static final String METASPACE =
      """
      Virtual space:
        Non-class space:  67108864 bytes reserved,  50000000 bytes ( 75%) committed,  1 nodes.
            Class space:  16777216 bytes reserved,  CLASSES bytes ( 90%) committed,  1 nodes.
                   Both:  83886080 bytes reserved,  65000000 bytes ( 77%) committed.
      MaxMetaspaceSize: unlimited
      CompressedClassSpaceSize: 16777216 bytes
      """;

  @Test
  void fullClassSpaceIsAShortageThoughMetaspaceIsUnlimited() {
    assertThat(
            new JvmMemory(METASPACE.replace("CLASSES", "15000000"), "", "")
                .shortage(JvmMemory.AGENT)
                .orElseThrow())
        .contains("1.7 MB of class space left", "-XX:CompressedClassSpaceSize, which is 16 MB");
    assertThat(
            new JvmMemory(METASPACE.replace("CLASSES", "9000000"), "", "")
                .shortage(JvmMemory.AGENT))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "garbage-first heap   total 65536K, used 64000K; 1 young (1024K), 0 survivors|true",
        "garbage-first heap   total reserved 65536K, committed 65536K, used 64000K; 30 young (30720K)|false",
        "def new generation   total 9216K, used 8263K; tenured generation   total 60000K, used 59000K|true",
        "DefNew     total 19648K, used 17000K; Tenured    total 43712K, used 43700K|true",
        "PSYoungGen       total 60000K, used 60000K; ParOldGen       total 5000K, used 1167K|false"
      })
  void theYoungGenerationCountsOnlyOnceTheOldIsFull(String heap, boolean isShort) {
    JvmMemory memory =
        new JvmMemory("", heap.replace(';', '\n'), "size_t MaxHeapSize   = 67108864 {product}");

    assertThat(memory.shortage(JvmMemory.AGENT).isPresent()).isEqualTo(isShort);
  }

  @Test
  void aJvmThatGivesNoFiguresSetsNoLimit() {
    assertThat(new JvmMemory("", "", "").shortage(JvmMemory.AGENT)).isEmpty();
  }
}
