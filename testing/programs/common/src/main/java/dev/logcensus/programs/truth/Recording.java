package dev.logcensus.programs.truth;

import dev.logcensus.programs.truth.RecordedEvent.Frame;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects a program's events in memory and writes them to a file as the JVM exits. */
public final class Recording {
  /** The system property that names the file. */
  public static final String FILE = "program.truth";

  private static final List<RecordedEvent> EVENTS = new ArrayList<>();

  /** Equal stacks and frames are shared, in memory and so in the file. */
  private static final Map<List<Frame>, List<Frame>> STACKS = new HashMap<>();

  private static final Map<Frame, Frame> FRAMES = new HashMap<>();

  private static boolean stopped;

  private Recording() {}

  /** Leaves out what is logged from now on, which a census that is read now cannot have. */
  public static synchronized void stop() {
    stopped = true;
  }

  /** Reads a file that a program of this project wrote. */
  @SuppressWarnings("unchecked")
  public static List<RecordedEvent> read(Path file) throws IOException {
    try (var in = new ObjectInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      return (List<RecordedEvent>) in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(file + " is no recording", e);
    }
  }

  /** Called by an appender, on the thread that logs. */
  @SuppressWarnings("ReferenceEquality")
  static synchronized void add(
      String logger,
      String level,
      String format,
      Object @Nullable [] arguments,
      String text,
      @Nullable String exception) {
    if (stopped) {
      return;
    }
    if (EVENTS.isEmpty()) {
      Runtime.getRuntime().addShutdownHook(new Thread(Recording::write));
    }
    List<@Nullable String> strings = new ArrayList<>();
    for (Object argument : arguments == null ? new Object[0] : arguments) {
      strings.add(argument instanceof String string ? string : null);
    }
    // Interning a copy leaves the program's own string as it was.
    boolean interned = new String(format).intern() == format;
    List<Frame> stack = STACKS.computeIfAbsent(stack(), Collections::unmodifiableList);
    EVENTS.add(new RecordedEvent(logger, level, format, strings, interned, text, exception, stack));
  }

  private static List<Frame> stack() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .dropWhile(f -> f.getClassName().startsWith(Recording.class.getPackageName()))
                    .map(
                        f ->
                            new Frame(
                                f.getClassName(),
                                f.getMethodName(),
                                f.getDescriptor(),
                                f.getLineNumber(),
                                f.getByteCodeIndex()))
                    .map(frame -> FRAMES.computeIfAbsent(frame, first -> first))
                    .toList());
  }

  private static synchronized void write() {
    Path file = Path.of(System.getProperty(FILE));
    try (var out = new ObjectOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      out.writeObject(EVENTS);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
