package dev.logcensus.internal.statement;

import org.jspecify.annotations.Nullable;

/**
 * A place in the application's code.
 *
 * @param file the source file's name, or null if the class does not say
 * @param line from 1, or 0 if the class does not say
 */
public record CodeLocation(String className, String method, @Nullable String file, int line) {
  /** Longer names are truncated, so that no class file can make a summary large. */
  private static final int MAX_NAME = 255;

  public CodeLocation {
    className = cut(className);
    method = cut(method);
    file = file == null || file.isEmpty() ? null : cut(file);
    line = Math.max(0, line);
  }

  public static CodeLocation of(StackTraceElement frame) {
    return new CodeLocation(
        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
  }

  /**
   * Formats this as in a stack trace, which IDEs turn into a link: {@code
   * com.shop.Cart.add(Cart.java:42)}.
   */
  @Override
  public String toString() {
    String place = file == null ? "Unknown Source" : line == 0 ? file : file + ":" + line;
    return className + "." + method + "(" + place + ")";
  }

  /** Returns the class and the method, in a form that no edit elsewhere changes. */
  public String place() {
    return withoutNumbers(className) + "." + withoutNumbers(method);
  }

  static String cut(String name) {
    if (name.length() <= MAX_NAME) {
      return name;
    }
    return name.substring(0, MAX_NAME - (Character.isLowSurrogate(name.charAt(MAX_NAME)) ? 1 : 0));
  }

  /** Compilers number lambdas and anonymous classes, and any edit above one changes its number. */
  static String withoutNumbers(String name) {
    StringBuilder kept = new StringBuilder(name.length());
    boolean afterDollar = false;
    for (int i = 0; i < name.length(); i++) {
      char next = name.charAt(i);
      if (!afterDollar || !Character.isDigit(next)) {
        kept.append(next);
        afterDollar = next == '$';
      }
    }
    return kept.toString();
  }
}
