package dev.logcensus.cli.input;

import dev.logcensus.internal.exchange.Reply;
import dev.logcensus.internal.exchange.Request;
import java.util.List;

/** A way to ask the censuses of one JVM. Every failure to reach them is a CommandFailure. */
interface CensusConnection {
  /** Returns the reply of each census, and so none if none runs. */
  List<Reply> ask(Request request);

  default void close() {}
}
