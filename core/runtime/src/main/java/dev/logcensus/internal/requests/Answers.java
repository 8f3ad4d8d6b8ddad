package dev.logcensus.internal.requests;

import dev.logcensus.internal.engine.StatementControl;
import dev.logcensus.internal.exchange.Reply;
import dev.logcensus.internal.exchange.Request;
import dev.logcensus.internal.metrics.Metrics.MetricsSource;
import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.summary.Window;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Carries out requests on one census, of a JVM or of a fleet. Any thread may call. */
public record Answers(
    MetricsSource census, Supplier<String> bytesError, Supplier<StatementControl> control) {
  /** Returns a function from an encoded request to its encoded reply, which never throws. */
  public static UnaryOperator<String> encoded(Function<Request, Reply> answers) {
    return text -> {
      try {
        return answers.apply(Request.decode(text)).encode();
      } catch (IllegalArgumentException | IllegalStateException refused) {
        return Reply.refused(String.valueOf(refused.getMessage())).encode();
      } catch (RuntimeException | Error fault) {
        return Reply.refused("it failed with " + fault).encode();
      }
    };
  }

  public Reply to(Request request) {
    return switch (request.operation()) {
      case STATE ->
          Reply.of(census.rulesError(), bytesError.get(), String.valueOf(census.isEnabled()));
      case FLEET -> Reply.of();
      case SNAPSHOT ->
          Reply.ofBytes(SnapshotCodec.encodeLive(census.read(Window.parse(request.argument(0)))));
      case EXPLAIN ->
          Reply.of(
              census.rules().explain(request.argument(0), Scope.parseLevel(request.argument(1))));
      case LIMIT ->
          Reply.of(
              control.get().limit(request.argument(0), request.argument(1), request.argument(2)));
      case UNLIMIT -> Reply.of(control.get().unlimit(request.argument(0)));
      case LIMITS -> Reply.of(control.get().limits());
      case TAIL -> {
        int count = Integer.parseInt(request.argument(1));
        int seconds = Integer.parseInt(request.argument(2));
        yield new Reply(control.get().tail(request.argument(0), count, seconds), null);
      }
    };
  }
}
