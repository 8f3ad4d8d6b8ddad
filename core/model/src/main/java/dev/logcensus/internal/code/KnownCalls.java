package dev.logcensus.internal.code;

import static dev.logcensus.internal.code.Expression.Hole.HOLE;

import dev.logcensus.internal.code.Expression.Call;
import dev.logcensus.internal.code.Expression.Constant;
import dev.logcensus.internal.code.Expression.Elements;
import dev.logcensus.internal.code.Expression.MethodRef;
import dev.logcensus.internal.code.Expression.Numeral;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Models what the string functions of the JDK, Kotlin, Scala and Groovy do to text, so that the
 * analysis need not read their code.
 */
final class KnownCalls {
  private static final List<String> TEXT_TYPES =
      List.of(
          "/String;",
          "/Object;",
          "/CharSequence;",
          "/StringBuilder;",
          "/StringBuffer;",
          "Message;",
          "Supplier;",
          "/Function0;");

  private KnownCalls() {}

  static MethodRef target(MethodInsnNode call) {
    return new MethodRef(
        call.owner, call.name, call.desc, call.getOpcode() != Opcodes.INVOKESTATIC);
  }

  /** Returns the object that a method returns or a constructor makes. */
  static Expression result(MethodRef target, List<Expression> arguments) {
    String owner = target.owner();
    String name = target.name();
    Expression last = arguments.isEmpty() ? HOLE : arguments.get(arguments.size() - 1);
    if (isThrowable(owner) || isThrowable(Type.getReturnType(target.descriptor()).getClassName())) {
      // An exception's message is data, even where a constant was put into it.
      return HOLE;
    } else if (keepsText(target, arguments.size())) {
      return last;
    } else if (concatenates(target)
        || (name.equals("$plus")
            && arguments.size() == 2
            && arguments.stream().anyMatch(Expression::hasWords))) {
      return Expression.concat(arguments);
    } else if (name.startsWith("stripMargin") && last.hasWords()) {
      return Expression.concat(last.parts().stream().map(KnownCalls::withoutMargin).toList());
    } else if (owner.startsWith("scala/StringContext")
        && last instanceof Elements parts
        && (name.equals("<init>") || name.equals("apply"))) {
      return interpolation(parts);
    } else if (target.hasReceiver() && isInterpolator(target)) {
      return arguments.get(0);
    }
    return mayMakeText(target, arguments)
        ? new Call(target, arguments, Call.RETURNED).bounded()
        : HOLE;
  }

  /** Whether a method returns its operands one after another. */
  static boolean concatenates(MethodRef target) {
    String owner = target.owner();
    return switch (target.name()) {
      case "concat" -> owner.equals("java/lang/String");
      case "stringPlus" -> owner.startsWith("kotlin/");
      // Groovy has a method of this name for numbers and collections too.
      case "plus" ->
          owner.startsWith("org/codehaus/groovy/runtime/")
              && target.descriptor().endsWith(")Ljava/lang/String;");
      default -> false;
    };
  }

  /** Whether a method returns text, or something that is turned into text as it is logged. */
  static boolean returnsText(MethodRef target) {
    String descriptor = target.descriptor();
    return TEXT_TYPES.stream().anyMatch(descriptor::endsWith)
        || (target.name().startsWith("$anonfun$") && descriptor.contains("Message"));
  }

  /** Most calls have nothing to do with text, and forgetting them keeps the analysis short. */
  private static boolean mayMakeText(MethodRef target, List<Expression> arguments) {
    String owner = target.owner();
    if (LoggingNames.isFramework(owner)
        || KeyValues.isMapOf(target)
        || (target.name().equals("<init>") && owner.contains("$"))
        || (returnsText(target) && !LoggingNames.isPlatform(owner))) {
      return true;
    }
    String descriptor = target.descriptor();
    boolean takesText =
        descriptor.lastIndexOf("String;", descriptor.indexOf(')')) > 0
            || descriptor.contains("Supplier;")
            || descriptor.contains("Function0;");
    return (takesText
            || returnsText(target)
            || LoggingNames.looksLikeLogger(owner)
            || owner.endsWith("Manager"))
        && arguments.stream()
            .anyMatch(argument -> argument != HOLE && !(argument instanceof Numeral));
  }

  /** Returns the result of a concatenation or a lambda. */
  static Expression result(InvokeDynamicInsnNode insn, List<Expression> arguments) {
    if (insn.bsm.getName().equals("makeConcatWithConstants")) {
      return concatenation(insn, arguments);
    } else if (insn.bsm.getName().equals("makeConcat")) {
      return Expression.concat(arguments);
    } else if (insn.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
        && insn.bsmArgs.length > 1
        && insn.bsmArgs[1] instanceof Handle body) {
      boolean hasReceiver = body.getTag() != Opcodes.H_INVOKESTATIC;
      return result(
          new MethodRef(body.getOwner(), body.getName(), body.getDesc(), hasReceiver), arguments);
    }
    return HOLE;
  }

  static boolean isBuilder(String type) {
    return switch (type) {
      case "java/lang/StringBuilder",
          "java/lang/StringBuffer",
          "java/lang/Appendable",
          "scala/collection/mutable/StringBuilder" ->
          true;
      default -> false;
    };
  }

  /** Returns the indexes of the builders among a method's parameters. */
  static List<Integer> builderParameters(MethodRef target) {
    String descriptor = target.descriptor();
    if (!descriptor.contains("/StringBu") && !descriptor.contains("/Appendable")) {
      return List.of();
    }
    List<Integer> indexes = new ArrayList<>();
    Type[] types = Type.getArgumentTypes(descriptor);
    for (int i = 0; i < types.length; i++) {
      if (isBuilder(types[i].getInternalName())) {
        indexes.add(i + target.firstArgument());
      }
    }
    return indexes;
  }

  /** Returns a builder's content after one of its methods, whose receiver is the content before. */
  static Expression builderAfter(MethodRef target, List<Expression> arguments) {
    Expression content = arguments.get(0);
    Expression last = arguments.get(arguments.size() - 1);
    boolean atStart = arguments.size() > 1 && arguments.get(1).equals(new Numeral(0));
    Expression empty = Expression.concat(List.of());
    return switch (target.name()) {
      case "<init>" -> target.descriptor().endsWith(";)V") ? last : empty;
      case "append", "$plus$plus$eq", "appendCodePoint", "repeat" ->
          Expression.concat(
              content,
              arguments.size() == 2 ? asText(last, target.descriptor().startsWith("(C")) : HOLE);
      case "insert" -> atStart && arguments.size() == 3 ? Expression.concat(last, content) : HOLE;
      case "setLength" -> atStart ? empty : withoutEnd(content);
      case "delete", "deleteCharAt", "replace", "setCharAt" -> atStart ? HOLE : withoutEnd(content);
      case "clear" -> empty;
      case "reverse" -> HOLE;
      default -> content;
    };
  }

  /** Code that cuts a builder short nearly always removes a last separator. */
  private static Expression withoutEnd(Expression content) {
    List<Expression> parts = new ArrayList<>(content.parts());
    if (!parts.isEmpty()) {
      parts.set(parts.size() - 1, HOLE);
    }
    return Expression.concat(parts);
  }

  /** Scala passes an interpolator the text between the values, with its escapes as written. */
  private static Expression interpolation(Elements parts) {
    List<Expression> joined = new ArrayList<>();
    for (Expression part : parts.children()) {
      joined.add(HOLE);
      joined.add(
          part instanceof Constant raw
              ? new Constant(raw.text().replace("\\n", "\n").replace("\\t", "\t"))
              : HOLE);
    }
    return Expression.concat(joined.subList(Math.min(1, joined.size()), joined.size()));
  }

  private static boolean isInterpolator(MethodRef target) {
    return target.owner().contains("StringContext") && target.descriptor().contains("/Seq;)");
  }

  private static Expression withoutMargin(Expression part) {
    return part instanceof Constant constant
        ? new Constant(constant.text().replaceAll("\n[ \t]*+\\|", "\n"))
        : part;
  }

  private static Expression asText(Expression value, boolean isCharacter) {
    return isCharacter && value instanceof Numeral numeral
        ? new Constant(String.valueOf((char) numeral.value()))
        : value;
  }

  /** In the recipe, U+0001 stands for the next argument and U+0002 for the next constant. */
  private static Expression concatenation(InvokeDynamicInsnNode insn, List<Expression> arguments) {
    String recipe = (String) insn.bsmArgs[0];
    Type[] types = Type.getArgumentTypes(insn.desc);
    List<Expression> parts = new ArrayList<>();
    int argument = 0;
    int constant = 1;
    int start = 0;
    for (int i = 0; i <= recipe.length(); i++) {
      char next = i < recipe.length() ? recipe.charAt(i) : '\1';
      if (next != '\1' && next != '\2') {
        continue;
      }
      if (i > start) {
        parts.add(Expression.constant(recipe.substring(start, i)));
      }
      start = i + 1;
      if (next == '\2') {
        parts.add(
            insn.bsmArgs[constant++] instanceof String text ? Expression.constant(text) : HOLE);
      } else if (i < recipe.length()) {
        parts.add(asText(arguments.get(argument), types[argument++].getSort() == Type.CHAR));
      }
    }
    return Expression.concat(parts);
  }

  /** Whether the result stands for the same text, or the same elements, as the last argument. */
  private static boolean keepsText(MethodRef target, int operands) {
    String name = target.name();
    String owner = target.owner();
    if (owner.startsWith("scala/")
        && operands == 2
        && (name.equals("augmentString")
            || name.endsWith("WrapArray")
            || name.equals("wrapRefArray")
            || (name.equals("<init>") && owner.endsWith("/StringOps")))) {
      return true;
    }
    return target.descriptor().startsWith("(Lscala/StringContext;)")
        || (operands == 1
            && switch (name) {
              case "toString", "intern" -> true;
              case "valueOf" -> owner.equals("java/lang/String");
              case "result" -> isBuilder(owner);
              case "get", "apply", "invoke", "call" ->
                  owner.endsWith("Supplier")
                      || owner.endsWith("Function0")
                      || owner.endsWith("Callable");
              default -> false;
            });
  }

  private static boolean isThrowable(String type) {
    return type.endsWith("Exception") || type.endsWith("Error") || type.endsWith("Throwable");
  }
}
