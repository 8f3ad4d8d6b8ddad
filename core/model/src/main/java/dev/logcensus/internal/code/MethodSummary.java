package dev.logcensus.internal.code;

import dev.logcensus.internal.code.Expression.Call;
import dev.logcensus.internal.code.Expression.Constant;
import java.util.List;
import java.util.Map;

/**
 * The result of analysing one method: its calls, and the text that it produces.
 *
 * @param parameters how many it has, counting the receiver
 * @param outputs what it returns, and what it leaves in each builder, by {@link Call#output}
 * @param staticFields what it stores in the static fields of its class, by their names
 */
record MethodSummary(
    int parameters,
    List<CallAtLine> calls,
    Map<Integer, Expression> outputs,
    Map<String, Expression> staticFields) {

  /** A call and its line, which is 0 in a class without line numbers. */
  record CallAtLine(Call call, int line) {}

  /** Returns roughly the bytes that it keeps alive. */
  int bytes() {
    return 200
        + calls.stream().mapToInt(site -> 24 + bytesOf(site.call())).sum()
        + outputs.values().stream().mapToInt(MethodSummary::bytesOf).sum()
        + staticFields.values().stream().mapToInt(value -> 100 + bytesOf(value)).sum();
  }

  static int bytesOf(Expression value) {
    int own = value instanceof Constant constant ? 64 + constant.text().length() : 16;
    return (value instanceof Call ? 200 : own)
        + value.children().stream().mapToInt(MethodSummary::bytesOf).sum();
  }
}
