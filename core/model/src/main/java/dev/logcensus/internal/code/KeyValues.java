package dev.logcensus.internal.code;

import static dev.logcensus.internal.code.Expression.Hole.HOLE;

import dev.logcensus.internal.code.Expression.Call;
import dev.logcensus.internal.code.Expression.Constant;
import dev.logcensus.internal.code.Expression.MethodRef;
import dev.logcensus.internal.code.Expression.StaticField;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * Gives a structured call that has no message a wording from its keys and values, such as {@code
 * event=refund n=<*>}. The readers of events write the pairs in the same way, so that it fits.
 */
final class KeyValues {
  private record Pair(String key, Expression value) {}

  private KeyValues() {}

  /** Whether this is a call that adds a pair to an SLF4J builder or to a map message of Log4j. */
  static boolean addsPair(MethodRef target) {
    return target.descriptor().startsWith("(Ljava/lang/String;")
        && (target.name().equals("addKeyValue")
            || (isMap(target.owner()) && target.name().matches("with|put")));
  }

  /** Whether the calls on an object of this type add to it, whether or not their result is used. */
  static boolean isBuilder(String type) {
    return type.equals("org/slf4j/spi/LoggingEventBuilder");
  }

  /**
   * Returns the wordings of the pairs that a builder or a map message has been given; none if it
   * has no constant key.
   */
  static List<Wording> wordingsOf(Expression built, Classes classes) {
    Deque<Pair> pairs = new ArrayDeque<>();
    Expression rest = built;
    while (rest instanceof Call call
        && call.target().hasReceiver()
        && !call.target().name().equals("<init>")
        && (isBuilder(call.target().owner()) || addsPair(call.target()))) {
      if (addsPair(call.target())) {
        add(call.children().get(1), call.children().get(2), pairs, classes);
      }
      rest = call.children().get(0);
    }
    boolean isSorted = built instanceof Call outer && isMap(outer.target().owner());
    if (isSorted
        && rest instanceof Call made
        && made.children().size() == 2
        && made.children().get(1) instanceof Call map
        && isMapOf(map.target())) {
      for (int i = 0; i + 1 < map.children().size(); i += 2) {
        add(map.children().get(i), map.children().get(i + 1), pairs, classes);
      }
    }
    List<Pair> ordered = new ArrayList<>(pairs);
    if (isSorted) {
      ordered.sort(Comparator.comparing(Pair::key));
    }
    // The second is for an object that also has pairs which this method does not show.
    return ordered.isEmpty() ? List.of() : List.of(join(ordered, false), join(ordered, true));
  }

  static boolean isMapOf(MethodRef target) {
    return target.owner().equals("java/util/Map") && target.name().equals("of");
  }

  private static boolean isMap(String type) {
    return type.startsWith("org/apache/logging/log4j/message/") && type.endsWith("MapMessage");
  }

  private static void add(Expression key, Expression value, Deque<Pair> pairs, Classes classes) {
    if (constantOf(key, classes) instanceof Constant name) {
      pairs.addFirst(new Pair(name.text(), constantOf(value, classes)));
    }
  }

  /** The name of an enum's constant is in the code as much as a string is. */
  private static Expression constantOf(Expression value, Classes classes) {
    if (value instanceof StaticField field) {
      boolean isEnum =
          !LoggingNames.isPlatform(field.owner())
              && classes.file(field.owner()).filter(file -> file.isEnum).isPresent();
      Expression held = classes.valueOf(field);
      return held instanceof Constant ? held : isEnum ? new Constant(field.name()) : HOLE;
    }
    return value instanceof Constant ? value : HOLE;
  }

  private static Wording join(List<Pair> pairs, boolean hasOthers) {
    List<Expression> parts = new ArrayList<>();
    for (Pair pair : pairs) {
      if (!parts.isEmpty()) {
        parts.add(new Constant(" "));
      }
      if (hasOthers) {
        parts.add(HOLE);
      }
      parts.add(new Constant(pair.key + "="));
      parts.add(pair.value);
    }
    if (hasOthers) {
      parts.add(HOLE);
    }
    return Wording.of(parts);
  }
}
