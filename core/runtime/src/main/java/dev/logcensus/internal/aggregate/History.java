package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.known.KnownStatements;
import dev.logcensus.internal.rules.BuiltTextPolicy;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.sketch.RequestSample;
import dev.logcensus.internal.snapshot.Baseline;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.summary.RecoverableSummary;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.summary.Windows;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the census's history. It takes the summary of each short interval (a piece), detects what
 * is new or surging in it, and adds it to the windows and to the next snapshot file. Not
 * thread-safe.
 */
public final class History {

  private record Arrival(Summary piece, long number, long endedAt) {}

  private final Windows windows;
  private final Faults faults;
  private final SurgeTracker surges = new SurgeTracker();
  private final RequestSample requests = new RequestSample();
  private final Ticker ticker;
  private final CensusListener listener;
  private final NewStatementDetector novelty;
  private final long steadyAtStart;
  private Rules rules = Rules.DEFAULT;

  /** The piece that is being added, until it is in all the summaries. */
  private @Nullable Arrival arrival;

  // What the next snapshot file will hold.
  private RecoverableSummary unsaved;
  private long savedPieces;
  private long savedAt;
  private long sequence;

  public History(Ticker ticker, CensusListener listener, Faults faults) {
    this.windows = new Windows(faults);
    this.faults = faults;
    this.unsaved = new RecoverableSummary(new Summary(), faults);
    this.ticker = ticker;
    this.listener = listener;
    this.novelty = new NewStatementDetector(listener);
    this.steadyAtStart = ticker.steadyMillis();
  }

  public void use(Rules newRules) {
    if (rules.snapshots() == null) {
      startInterval();
    }
    boolean keepsBaseline = Objects.equals(rules.baseline(), newRules.baseline());
    rules = newRules;
    if (rules.baseline() == null && !keepsBaseline) {
      judgeNoveltyBy(KnownStatements.NONE);
    } else if (!keepsBaseline) {
      novelty.awaitBaseline();
    }
  }

  /**
   * From now on a statement is new only if {@code older} provably never saw it. Once the rules name
   * a baseline, statements that occur for the first time wait for this call.
   */
  void useBaseline(Baseline older) {
    judgeNoveltyBy(older);
  }

  /** Returns the sample that {@code together} is mined from. */
  RequestSample requests() {
    return requests;
  }

  /** Takes over the summary of a piece that has just ended. If this throws, repeat it. */
  @SuppressWarnings("ReferenceEquality")
  public void add(Summary piece) {
    Arrival adding = arrival;
    if (adding == null || adding.piece != piece) {
      adding = new Arrival(piece, windows.numberPiece(), now());
      arrival = adding;
      // This is not repeated on a retry, so that a failure in it cannot keep the piece from being
      // counted.
      examine(piece, adding.endedAt);
    }
    if (rules.snapshots() != null) {
      unsaved.add(piece, adding.number);
    }
    // A window shows what surges now; only a file keeps what surged during its interval.
    piece.surges().clear();
    windows.add(piece, adding.number, adding.endedAt, rules.epsilon());
    arrival = null;
  }

  /** Drops what has left the windows, even while nothing is logged. */
  void expire() {
    windows.expire(now());
    requests.advanceTo(ticker.steadyMillis());
  }

  /** Copies a window. The slower rest is done by the supplier, on any thread, at any time. */
  Supplier<Snapshot> read(Window window, Source source) {
    long now = now();
    Summary summary = windows.copy(window, now);
    long firstPiece = windows.piecesBefore(window);
    return finish(summary, part(summary, source, 0, firstPiece, Windows.start(window, now)));
  }

  /** Ends the interval of a snapshot file, and gives what it holds in the manner of a read. */
  public Supplier<Snapshot> takeInterval(Source source) {
    if (windows.pieces() == savedPieces) {
      // Files are told apart by their pieces, so an idle interval needs one too.
      windows.add(new Summary(), windows.numberPiece(), now(), rules.epsilon());
    }
    Summary summary = unsaved.repaired();
    Part part = part(summary, source, sequence + 1, savedPieces, savedAt);
    Supplier<Snapshot> interval = finish(summary, part);
    startInterval();
    sequence++;
    return interval;
  }

  private void examine(Summary piece, long now) {
    List<Row> rows = piece.rows();
    List<Row> firsts =
        rows.stream().filter(row -> !windows.mightHaveCounted(row.statement())).toList();
    novelty.examine(rows, firsts, ticker.wallMillis(), piece);
    long wallAtStart = ticker.wallMillis() - now;
    surges.beginInterval(rows, firsts, now);
    for (Row row : rows) {
      boolean isFirst = !firsts.isEmpty() && !windows.mightHaveCounted(row.statement());
      surges.observe(row, isFirst, now, wallAtStart, piece, listener);
    }
  }

  private void startInterval() {
    long pieces = windows.pieces();
    long now = now();
    unsaved = new RecoverableSummary(new Summary(), faults);
    savedPieces = pieces;
    savedAt = now;
  }

  private void judgeNoveltyBy(Baseline baseline) {
    Summary waited = new Summary();
    novelty.judgeBy(baseline, waited.firsts());
    if (!waited.statements().isEmpty()) {
      add(waited);
    }
  }

  private Part part(Summary summary, Source source, long number, long firstPiece, long since) {
    long wall = ticker.wallMillis();
    long from = wall - (now() - since);
    return new Part(
        source, number, firstPiece, windows.pieces(), from, wall, summary.totals().sum());
  }

  private Supplier<Snapshot> finish(Summary summary, Part part) {
    surges.report(summary.surges(), now(), ticker.wallMillis() - now());
    summary.requests().add(requests);

    BuiltTextPolicy policy = rules.builtText();
    return () -> {
      summary.applyPolicy(policy);
      return new Snapshot(List.of(part), summary);
    };
  }

  private long now() {
    return ticker.steadyMillis() - steadyAtStart;
  }
}
