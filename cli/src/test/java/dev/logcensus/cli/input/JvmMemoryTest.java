package dev.logcensus.cli.input;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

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

  @Test
  void aFullOldGenerationIsAShortage() {
    JvmMemory memory =
        new JvmMemory(
            "",
            "sun.gc.generation.1.space.0.used=1070000000",
            "size_t MaxHeapSize   = 1073741824 {product}");

    assertThat(memory.shortage(JvmMemory.AGENT).orElseThrow()).contains("of heap left", "-Xmx");
  }

  @Test
  void aJvmThatGivesNoFiguresSetsNoLimit() {
    assertThat(new JvmMemory("", "", "").shortage(JvmMemory.AGENT)).isEmpty();
  }
}
