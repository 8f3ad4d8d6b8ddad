package dev.logcensus.benchmarks.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/**
 * The program that {@link FileCosts} times. Its argument is its log file. For each line {@code
 * SHAPE MILLIS PAUSE_NANOS} on standard input it logs for so long, and answers with the number of
 * calls, the processor time of its own thread and of all others but the compiler's, and the bytes
 * that it allocated.
 */
public final class FileProgram {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final OperatingSystemMXBean SYSTEM =
      (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();

  private static int calls;

  private FileProgram() {}

  public static void main(String[] arguments) throws IOException {
    Map<String, IntConsumer> shapes = new Shapes().all();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split(" ", -1);
      IntConsumer call = Objects.requireNonNull(shapes.get(words[0]));
      int before = calls;
      long bytes = THREADS.getCurrentThreadAllocatedBytes();
      long own = run(call, Long.parseLong(words[1]), Long.parseLong(words[2]));
      bytes = THREADS.getCurrentThreadAllocatedBytes() - bytes;
      try (FileChannel log = FileChannel.open(Path.of(arguments[0]), StandardOpenOption.WRITE)) {
        log.truncate(0);
      }
      long compiling =
          ManagementFactory.getCompilationMXBean().getTotalCompilationTime() * 1_000_000;
      long others = SYSTEM.getProcessCpuTime() - THREADS.getCurrentThreadCpuTime() - compiling;
      System.out.println((calls - before) + " " + own + " " + others + " " + bytes);
    }
  }

  /** Returns this thread's processor time, without that of the pauses. */
  private static long run(IntConsumer call, long millis, long pauseNanos) {
    int batch = pauseNanos > 0 ? 1 : 200;
    long spent = 0;
    for (long end = System.nanoTime() + millis * 1_000_000; System.nanoTime() < end; ) {
      long start = THREADS.getCurrentThreadCpuTime();
      for (int i = 0; i < batch; i++) {
        call.accept(calls++);
      }
      spent += THREADS.getCurrentThreadCpuTime() - start;
      LockSupport.parkNanos(pauseNanos);
    }
    return spent;
  }
}
