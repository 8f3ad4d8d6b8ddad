package dev.logcensus.cli.logs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.export.LogArchive;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.TimeRange;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads log files, folders of them and pipes into snapshots, once or as they grow.
 *
 * <pre>{@code
 * LogSettings settings = LogSettings.of(Rules.DEFAULT, null, classPath);
 * Snapshot counted = Logs.snapshotOf(Path.of("app.log"), settings);
 * }</pre>
 */
public final class Logs implements Closeable {
  /** With up to this many files, each has its own snapshot, so that a merge can tell them apart. */
  private static final int MOST_SEPARATE_FILES = 12;

  private static final int DEEPEST_ARCHIVE = 3;

  /** How long a first ranking waits for a pipe that is being followed. */
  private static final long FIRST_WAIT_MILLIS = 1000;

  /**
   * What is to be counted.
   *
   * @param window the last stretch that will be asked for
   * @param forChart whether the snapshots should be a time series
   * @param isWanted takes an event's time, in epoch milliseconds
   * @param recent is shown every counted event, if it is given
   */
  public record Selection(
      Window window, boolean forChart, LongPredicate isWanted, @Nullable RecentEvents recent) {
    public static final Selection ALL = new Selection(Window.ALL, false, millis -> true, null);
  }

  private final LogSettings settings;
  private final Selection selection;
  private final @Nullable CodeTemplates code;
  private final ScannerPool pool;
  private final ReadingNotes notes = new ReadingNotes();

  /** The threads that follow pipes share these with the caller, under this object's lock. */
  private final List<LogCounter> counters = new ArrayList<>();

  private final Set<FileProgress> read = new LinkedHashSet<>();

  /** By file name, for files that a first reading dated too late: see {@link LogClock}. */
  private final Map<String, Integer> periodsBack = new HashMap<>();

  private @Nullable LogCounter sharedCounter;
  private boolean leftOutAFile;

  /** How many archives are open, each within the one before. */
  private int archives;

  private @Nullable IOException pipeFailure;

  public Logs(LogSettings settings, Selection selection) throws IOException {
    this.settings = settings;
    this.selection = selection;
    code = settings.classPath().isEmpty() ? null : new CodeTemplates(settings.classPath());
    pool = newPool();
  }

  /** Returns all events of one file. */
  public static Snapshot snapshotOf(Path file, LogSettings settings) throws IOException {
    try (Logs logs = new Logs(settings, Selection.ALL)) {
      logs.read(List.of(LogFile.of(file, false)));
      List<Snapshot> all = logs.snapshots();
      return all.isEmpty() ? new Snapshot(List.of(), new Summary()) : all.get(0);
    }
  }

  /** Reads the files to their ends. A failure's message names the file. */
  public void read(List<LogFile> files) throws IOException {
    boolean apart =
        files.size() <= MOST_SEPARATE_FILES
            && !selection.forChart()
            && selection.window() == Window.ALL;
    List<LogFile> onDisk = files.stream().filter(file -> !file.isPipe()).toList();
    readEach(onDisk, apart);
    if (forgetIfDatedLate()) {
      readEach(onDisk, apart);
    }
    readEach(files.stream().filter(LogFile::isPipe).toList(), true);
  }

  private void readEach(List<LogFile> files, boolean apart) throws IOException {
    for (LogFile file : files) {
      try (OpenLog log = open(file)) {
        if (log != null) {
          read(log, pool, apart ? newCounter() : sharedCounter(), false);
          notes.add(log);
        }
      }
    }
  }

  /**
   * If a file without dates or years was dated too late, forgets all that was counted and returns
   * true. The files must then be read again, and get the right dates. Call it before any pipe is
   * read.
   */
  synchronized boolean forgetIfDatedLate() {
    if (read.stream().allMatch(file -> file.clock.periodsLate() == 0)) {
      return false;
    }
    read.forEach(file -> periodsBack.put(file.file.name(), file.clock.periodsLate()));
    read.clear();
    counters.clear();
    sharedCounter = null;
    notes.take();
    if (selection.recent() != null) {
      selection.recent().clear();
    }
    return true;
  }

  /** Returns one snapshot for each slice of time or each file; none if no event was counted. */
  public synchronized List<Snapshot> snapshots() throws IOException {
    if (pipeFailure != null) {
      throw pipeFailure;
    }
    return counters.stream().flatMap(counter -> counter.snapshots().stream()).toList();
  }

  /**
   * Returns the time from the first event to the last, wanted or not. It is empty if no event had a
   * time.
   */
  public synchronized Optional<TimeRange> span() {
    List<FileProgress> timed =
        read.stream().filter(file -> file.isTimed && file.events > 0).toList();
    return timed.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new TimeRange(
                timed.stream()
                    .mapToLong(file -> file.firstMillis - file.millisLate())
                    .min()
                    .orElseThrow(),
                timed.stream()
                    .mapToLong(file -> file.lastMillis - file.millisLate())
                    .max()
                    .orElseThrow()));
  }

  /** Returns the names of the logs that have events but no times. */
  public synchronized List<String> untimed() {
    return read.stream()
        .filter(file -> !file.isTimed && file.events > 0)
        .map(file -> file.file.name())
        .toList();
  }

  /**
   * Returns the names of the pipes whose dates were not yet known when their events were chosen.
   */
  public synchronized List<String> datedAfterwards() {
    return read.stream()
        .filter(file -> file.millisLate() > 0)
        .map(file -> file.file.name())
        .toList();
  }

  /** Whether there were lines, and none of them began an event. */
  public synchronized boolean foundNoEventInText() {
    return read.stream().allMatch(file -> file.events == 0)
        && (leftOutAFile || read.stream().anyMatch(file -> file.leftOutBytes > 0));
  }

  /** Whether there were events, and the pattern that the user gave fitted none. */
  public synchronized boolean foundOnlyOtherLayouts() {
    return settings.pattern() != null
        && read.stream().anyMatch(file -> file.events > 0)
        && read.stream().allMatch(file -> file.check.fittedNone());
  }

  /** Whether there is a class path, and it held the statement of no event. */
  public synchronized boolean foundNothingInCode() {
    return code != null
        && read.stream().anyMatch(file -> file.events > 0)
        && read.stream().noneMatch(file -> file.check.foundCode());
  }

  /** Says what was not read of some log, if that makes its rows wrong. */
  public synchronized Optional<String> doubt() {
    return read.stream().flatMap(file -> file.check.doubt(file.file.name()).stream()).findFirst();
  }

  /** Says which log has no levels at all, if one has none. */
  public synchronized Optional<String> doubtAboutLevels() {
    return read.stream()
        .filter(file -> file.check.hasNoLevels())
        .map(
            file ->
                "no levels were found in %s. If it has them, give its layout as --pattern."
                    .formatted(file.file.name()))
        .findFirst();
  }

  /** Returns what the user should be told since the last call. */
  public synchronized List<String> takeNotes() {
    return notes.take();
  }

  @Override
  public void close() throws IOException {
    pool.close();
    if (code != null) {
      code.close();
    }
  }

  /** Returns null for a file in a folder that cannot be opened, which is noted. */
  @Nullable OpenLog open(LogFile file) throws IOException {
    try {
      // A later file of this name is another one, which rotation has made.
      int back = requireNonNullElse(periodsBack.remove(file.name()), 0);
      return new OpenLog(file, file.open(), settings, back);
    } catch (IOException e) {
      fail(file, e);
      return null;
    }
  }

  /** Counts what a followed file has gained. Returns false if it cannot be followed. */
  boolean readMore(OpenLog log, boolean mayGrow) throws IOException {
    boolean isNew = log.progress() == null;
    boolean isLog = read(log, pool, sharedCounter(), mayGrow);
    if (isNew) {
      synchronized (this) {
        notes.add(log);
      }
    }
    return isLog;
  }

  /** A pipe must be emptied all the time, or its writer would have to wait for each ranking. */
  void follow(OpenLog pipe) {
    pipe.timeByArrival();
    Thread thread =
        new Thread(
            () -> {
              try (ScannerPool own = newPool();
                  pipe) {
                read(pipe, own, newCounter(), true);
              } catch (IOException e) {
                synchronized (this) {
                  pipeFailure = e;
                }
              }
            },
            "pipe");
    thread.setDaemon(true);
    thread.start();
    try {
      thread.join(FIRST_WAIT_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean read(OpenLog log, ScannerPool scanners, LogCounter counter, boolean follows)
      throws IOException {
    try {
      if (!(follows && log.file.isPipe()) && log.isArchive()) {
        readArchive(log, scanners);
        return true;
      }
      log.read(
          scanners,
          follows,
          (file, batch) -> {
            synchronized (this) {
              counter.add(file, batch);
              if (read.add(file) && follows && log.file.isPipe()) {
                notes.add(log);
              }
            }
          });
      if (follows && log.isDocument()) {
        remark(log.file.name() + " is a JSON document, so what is added to it is not followed.");
      }
      return !log.isDocument();
    } catch (IOException e) {
      fail(log.file, e);
      return false;
    } catch (UncheckedIOException e) {
      // The log is not at fault, and counting on without the class would give other rows.
      throw new IOException(
          "--classpath: "
              + e.getMessage()
              + ": "
              + CommandFailure.reason(requireNonNull(e.getCause())),
          e);
    }
  }

  private void readArchive(OpenLog archive, ScannerPool scanners) throws IOException {
    if (archives == DEEPEST_ARCHIVE) {
      throw new IOException("it is an archive within %d others".formatted(DEEPEST_ARCHIVE));
    }
    archives++;
    try {
      LogArchive.forEach(
          archive.bytes(),
          (name, modified, bytes) -> {
            try (OpenLog log = requireNonNull(open(archive.file.entry(name, modified, bytes)))) {
              read(log, scanners, sharedCounter(), false);
              notes.add(log);
            }
          });
    } catch (EOFException cut) {
      remark(archive.file.name() + " ends in the middle of its data. The rest was read.");
    } finally {
      archives--;
    }
  }

  private synchronized void remark(String text) {
    notes.remark(text);
  }

  /** A folder may hold anything, so only a file that was named ends the command. */
  private synchronized void fail(LogFile file, IOException cause) throws IOException {
    // FileInputStream puts the path before its reason, and the reason in brackets.
    String reason = String.valueOf(cause.getMessage()).replaceFirst("(?s)^.* \\((.*)\\)$", "$1");
    if (!file.isInFolder()) {
      throw new IOException(file.name() + ": " + reason, cause);
    }
    leftOutAFile = true;
    notes.remark("left out " + file.name() + ": " + reason + ".");
  }

  private synchronized LogCounter sharedCounter() {
    if (sharedCounter == null) {
      sharedCounter = newCounter();
    }
    return sharedCounter;
  }

  private synchronized LogCounter newCounter() {
    TimeSlices slices =
        new TimeSlices(settings.rules().epsilon(), selection.window(), selection.forChart());
    counters.add(
        new LogCounter(settings.rules(), slices, selection.isWanted(), selection.recent()));
    return counters.get(counters.size() - 1);
  }

  private ScannerPool newPool() {
    return new ScannerPool(settings.rules(), code, settings.threads());
  }
}
