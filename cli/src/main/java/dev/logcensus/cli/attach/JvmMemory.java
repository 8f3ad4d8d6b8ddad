package dev.logcensus.cli.attach;

import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Checks that another JVM has enough memory left for the agent. It uses the diagnostic commands of
 * jcmd, which run no Java code there and so allocate nothing. A figure that the JVM does not give
 * sets no limit.
 */
public final class JvmMemory {
  /** The metaspace and heap that something needs. A fifth of the metaspace may be class space. */
  public record MemoryNeed(long metaspace, long heap) {}

  private static final long MB = 1 << 20;

  /** What the agent takes, with the MBean server. A test holds the real one under this. */
  public static final MemoryNeed AGENT = new MemoryNeed(16 * MB, 9 * MB);

  private final String metaspace;
  private final String heap;
  private final String flags;

  JvmMemory(String metaspace, String heap, String flags) {
    this.metaspace = metaspace;
    this.heap = heap;
    this.flags = flags;
  }

  static JvmMemory of(AttachChannel jvm) throws IOException {
    return new JvmMemory(
        jvm.diagnose("VM.metaspace basic scale=1"),
        jvm.diagnose("GC.heap_info"),
        jvm.diagnose("VM.flags -all"));
  }

  /** Says which limit leaves too little room, if any does. */
  Optional<String> shortage(MemoryNeed need) {
    return shortage(
            "metaspace",
            "-XX:MaxMetaspaceSize",
            find(metaspace, "MaxMetaspaceSize: (\\d+)"),
            committed("Both"),
            need.metaspace)
        .or(
            () ->
                shortage(
                    "class space",
                    "-XX:CompressedClassSpaceSize",
                    find(metaspace, "CompressedClassSpaceSize: (\\d+)"),
                    committed("Class space"),
                    need.metaspace / 5))
        .or(
            () ->
                shortage(
                    "heap",
                    "-Xmx",
                    find(flags, " MaxHeapSize +:?= (\\d+)"),
                    takenHeap(),
                    need.heap));
  }

  private static Optional<String> shortage(
      String what, String flag, Optional<Long> limit, long used, long needed) {
    return limit
        .filter(max -> max - used < needed)
        .map(
            max ->
                String.format(
                    Locale.ROOT,
                    "it has %.1f MB of %s left, and logcensus may need %.1f MB. Raise %s, which is %.0f MB",
                    (double) Math.max(0, max - used) / MB,
                    what,
                    (double) needed / MB,
                    flag,
                    (double) max / MB));
  }

  /**
   * The young generation is mostly garbage, so it counts only once the old one is full. ZGC and
   * Shenandoah do not tell the two apart, and for them only the limit itself can be too small.
   */
  private long takenHeap() {
    long g1Old = kilobytes("garbage-first.* used ") - kilobytes("young \\(");
    long old = kilobytes("(?:tenured|ParOldGen).* used ");
    boolean isOldFull = old > 0.95 * (double) kilobytes("(?:tenured|ParOldGen).* total ");
    long young = isOldFull ? kilobytes("(?:def ?new|PSYoungGen).* used ") : 0;
    return 1024 * Math.max(g1Old, old + young);
  }

  private long kilobytes(String after) {
    return find(heap, "(?i)" + after + "(\\d+)K").orElse(0L);
  }

  /** Without compressed class pointers there is one space, which has no name. */
  private long committed(String space) {
    String figures = "\\s+\\d+ bytes reserved, +(\\d+) bytes";
    return find(metaspace, space + ":" + figures)
        .or(() -> find(metaspace, "Virtual space:" + figures))
        .orElse(0L);
  }

  private static Optional<Long> find(String text, String pattern) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .findFirst()
        .map(match -> Long.valueOf(match.group(1)));
  }
}
