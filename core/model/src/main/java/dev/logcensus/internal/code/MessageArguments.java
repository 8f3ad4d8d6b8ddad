package dev.logcensus.internal.code;

import dev.logcensus.internal.code.Expression.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.objectweb.asm.Type;

/**
 * Finds which arguments of a logging call may be the message, as opposed to the values that go into
 * it.
 */
final class MessageArguments {
  private MessageArguments() {}

  /**
   * Returns the indexes that may hold the message. Markers, levels and names come before it, and a
   * name is a String too; what follows a format, or is an Object after a String, is a value.
   */
  static List<Integer> of(Call call, IntFunction<List<Wording>> wordings) {
    Type[] types = Type.getArgumentTypes(call.target().descriptor());
    List<Integer> indexes = new ArrayList<>();
    if (types.length == 0 && call.target().hasReceiver()) {
      // A fluent builder was given its message by an earlier call.
      indexes.add(0);
    }
    int strings = 0;
    for (int i = 0; i < types.length; i++) {
      String type = types[i].getClassName();
      int index = i + call.target().firstArgument();
      if (types[i].getSort() != Type.OBJECT
          || type.endsWith("Level")
          || type.endsWith("Marker")
          || type.endsWith(".Log")
          || type.endsWith(".Logger")) {
        strings = 0;
      } else if (type.equals("java.lang.Object") && strings > 0) {
        break;
      } else if (!type.equals("java.lang.Throwable")) {
        indexes.add(index);
        strings += type.equals("java.lang.String") ? 1 : 0;
        if (wordings.apply(index).stream().anyMatch(wording -> wording.written() != null)) {
          break;
        }
      }
    }
    return indexes;
  }
}
