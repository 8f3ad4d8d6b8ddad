package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.capture.Backlog;
import dev.logcensus.internal.capture.CallStack;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.CodeRequest;
import dev.logcensus.internal.capture.CodeRequests;
import dev.logcensus.internal.capture.Constants;
import dev.logcensus.internal.code.ClassSource;
import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.code.Message;
import dev.logcensus.internal.code.TemplateFinder;
import dev.logcensus.internal.live.LiveLogger;
import dev.logcensus.internal.live.LiveStatement;
import dev.logcensus.internal.live.StatementTable;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement.Origin;
import dev.logcensus.internal.threads.SerialExecutor;
import java.io.UncheckedIOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Answers the logging threads' {@linkplain CodeRequest requests} from the application's class
 * files, and teaches each logger what it finds. It has a thread of its own and holds no lock,
 * because a class loader may be slow. Any thread may call.
 */
public final class CodeReader {
  /** Bounds a wait for our own work, which takes a few seconds when a large server starts. */
  private static final long LONGEST_WAIT_MILLIS = 10_000;

  private static final long LAST_WAIT_MILLIS = 2000;
  private static final long LOOK_MILLIS = 20;
  private static final long RETRY_MILLIS = 500;

  /** After five seconds of failures, a class counts as one that cannot be read. */
  private static final int MOST_FAILURES = 10;

  private static final ClassSource NO_FILES = name -> null;

  private final CodeRequests requests;
  private final Backlog backlog;
  private final StatementTable statements;
  private final Ticker ticker;
  private final Faults faults;
  private final SerialExecutor thread;
  private final ClassFiles files = new ClassFiles();

  /** Opens when the next round, which has not begun yet, is over. */
  private @Nullable CountDownLatch nextRound;

  private volatile boolean hasBegun;

  // Only the reading thread uses these.
  private final TemplateFinder finder;
  private final ReplacedClasses replaced;
  private long retryAt = Long.MIN_VALUE;

  public CodeReader(Capture capture, Ticker ticker, Faults faults) {
    this.requests = capture.requests();
    this.backlog = capture.backlog();
    this.statements = capture.statements();
    this.ticker = ticker;
    this.faults = faults;
    this.thread = new SerialExecutor("logcensus-code", faults);
    this.finder = new TemplateFinder(faults::add);
    this.replaced = new ReplacedClasses(finder);
  }

  /**
   * Has the open requests answered soon. Unless it is urgent, the first round is left to the next
   * {@link #catchUp}. That round loads and compiles much code, which slows the thread of an
   * asynchronous logger that is still cold itself, and Log4j then drops events.
   */
  public void start(boolean isUrgent) {
    if (!requests.isEmpty()
        && (hasBegun || isUrgent || requests.isBehind() || backlog.isFillingUp())) {
      round();
    }
  }

  /**
   * Waits until the requests so far have been answered, so that a reader sees the latest events. It
   * does not wait for a slow class loader, whose events are then in a later reading.
   */
  public void catchUp() {
    if (requests.isEmpty()) {
      return;
    }
    boolean interrupted = Thread.interrupted();
    try {
      CountDownLatch round = round();
      long waited = 0;
      while (!files.isSlow()
          && waited < LONGEST_WAIT_MILLIS
          && !round.await(LOOK_MILLIS, TimeUnit.MILLISECONDS)) {
        waited += LOOK_MILLIS;
      }
      if (round.getCount() == 0) {
        // So that a caller who counts threads next, as a servlet container does, finds it gone.
        thread.await(LOOK_MILLIS);
      }
    } catch (InterruptedException e) {
      interrupted = true;
    } catch (OutOfMemoryError noThread) {
      faults.add(noThread);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /**
   * Gives the reading a last moment as the census ends. What still waits is then counted as shed.
   */
  public void finish() {
    catchUp();
    thread.await(LAST_WAIT_MILLIS);
    requests.abandon();
  }

  private synchronized CountDownLatch round() {
    hasBegun = true;
    CountDownLatch round = nextRound;
    // If nothing waits for the thread, an Error has ended that round before it began.
    if (round == null || thread.backlog() == 0) {
      CountDownLatch made = new CountDownLatch(1);
      thread.execute(() -> run(made));
      nextRound = made;
      return made;
    }
    return round;
  }

  private void run(CountDownLatch round) {
    synchronized (this) {
      nextRound = null;
    }
    try {
      long now = ticker.steadyMillis();
      boolean retries = now >= retryAt;
      retryAt = retries ? now + RETRY_MILLIS : retryAt;
      requests.forEach(
          request -> {
            if (request.failures == 0 || retries) {
              attempt(request);
            }
          });
    } finally {
      round.countDown();
      files.endRound();
    }
  }

  private void attempt(CodeRequest request) {
    boolean isOver = true;
    try {
      CallStack stack = request.stack;
      if (stack != null) {
        answer(request, new StackClasses(stack));
      }
    } catch (UncheckedIOException mayPass) {
      // The process may be out of file descriptors for a moment.
      request.failures++;
      isOver = false;
      faults.add(mayPass.getCause() == null ? mayPass : mayPass.getCause());
    } catch (OutOfMemoryError mayPass) {
      isOver = ++request.shortages >= MOST_FAILURES;
      faults.add(mayPass);
    } catch (RuntimeException | Error fault) {
      faults.add(fault);
    } finally {
      if (isOver) {
        request.stack = null;
        request.isDone = true;
      }
    }
  }

  private void answer(CodeRequest request, StackClasses stack) {
    LiveLogger logger = request.logger;
    Message message = new Message(logger.rawName, logger.level, request.text, stack.frames());
    boolean hasFrames = !message.stack().isEmpty();
    ClassSource source = request.failures < MOST_FAILURES ? files.of(stack) : NO_FILES;
    Finding found = finder.find(source, message);
    if (replaced.includeSourceOf(found, stack, source)) {
      source = NO_FILES;
      found = finder.find(source, message);
    }
    LiveStatement presumed = request.isFormat ? statements.ofConstant(logger, request.text) : null;
    LiveStatement statement;
    if (presumed != null && presumed.isConfirmed()) {
      statement = presumed;
    } else if (request.isFormat
        && Constants.mayBeOne(request.text)
        && isConstant(request, source, message, found)) {
      statement = statements.addConstant(logger, request.text, request.hasArguments, null, true);
    } else {
      // A stack has shown more than the logger's name can.
      Finding closest =
          hasFrames || found.origin() != Origin.TEXT
              ? null
              : logger.matcher().closest(request.text, request.hasArguments);
      found = closest == null ? found : closest;
      logger.use(finder.extend(logger.matcher(), source, message, found, request.hasArguments));
      statement = statements.of(logger, found);
      if (presumed != null) {
        if (request.hasArguments) {
          logger.noteInternedData();
        }
        statements.refute(presumed, statement);
      }
    }
    CodeLocation site = found.source();
    if (site != null) {
      statement.sites.add(site, hasFrames ? request.weight : 0);
    }
  }

  /** Whether an interned message is a constant of the code, and not data. */
  private boolean isConstant(
      CodeRequest request, ClassSource source, Message message, Finding found) {
    if (finder.holdsConstant(source, message)) {
      return true;
    }
    // What comes with arguments is a format string, unless there is evidence against that.
    return request.hasArguments
        && (message.stack().isEmpty()
            ? found.origin() != Origin.CODE && !request.logger.internsData()
            : finder.holdsFormat(source, message));
  }
}
