package dev.logcensus.cli.layout;

import java.util.Set;

/** Finds the name of a logger in a token of a header. */
final class LoggerNames {
  private static final Set<String> SOURCE_ENDINGS =
      Set.of("java", "scala", "kt", "go", "py", "rb", "rs", "cc", "c", "js");

  private LoggerNames() {}

  /**
   * Takes away what varies between the lines of one logger: brackets and padding, a process id as
   * in {@code sshd[7]}, a line as in {@code Cart:42}, and a thread as in {@code main:Cart@42}.
   */
  static String of(String token) {
    String name = token.endsWith(":") ? token.substring(0, token.length() - 1) : token;
    if (name.length() > 1 && "[({".indexOf(name.charAt(0)) >= 0) {
      name = name.substring(1, name.length() - 1).strip();
    }
    int bracket = name.indexOf('[');
    if (bracket < 0 && name.endsWith("]")) {
      name = name.substring(0, name.length() - 1); // the end of a header that is all in brackets
    }
    // Tomcat's o.a.c.c.C.[Tomcat].[localhost] has brackets of its own.
    if (bracket > 0 && Chars.isDigit(Chars.at(name, bracket + 1)) && name.indexOf('@') < 0) {
      name = name.substring(0, bracket);
    }
    int hash = name.indexOf('#');
    if (hash > 0 && Chars.isLetter(Chars.at(name, hash + 1))) {
      name = name.substring(0, hash); // Jenkins's Cart#add
    }
    int sign = lineSign(name);
    if (sign > 0) {
      name = name.substring(name.charAt(sign) == '@' ? name.lastIndexOf(':', sign) + 1 : 0, sign);
    }
    return (name.length() > 1 && name.endsWith("/") ? name.substring(0, name.length() - 1) : name)
        .strip();
  }

  /** Whether the token can be nothing but a class, a package or a source file. */
  static boolean isClassLike(String token) {
    String name = of(token);
    if (!isName(name) || name.indexOf('-') >= 0 || name.endsWith(".exe")) {
      return false;
    }
    boolean hasLine = token.length() > 2 && lineSign(token.substring(0, token.length() - 1)) > 0;
    boolean isCamelCase = false;
    for (int i = 1; i < name.length(); i++) {
      isCamelCase |=
          Character.isUpperCase(name.charAt(i)) && Character.isLowerCase(name.charAt(i - 1));
    }
    boolean isBare = "[({".indexOf(token.charAt(0)) < 0;
    return name.indexOf('.') > 0
        || name.contains("::")
        || hasLine
        || (isBare && isCamelCase && Character.isUpperCase(name.charAt(0)));
  }

  /** Whether this could be a name at all. A numbered thread, such as {@code worker-7}, is none. */
  static boolean isName(String name) {
    char first = Chars.at(name, 0);
    int digits = digitsStart(name);
    return (Character.isLetter(first) || "_/.".indexOf(first) >= 0)
        && name.indexOf('=') < 0
        && name.indexOf(' ') < 0
        && !(digits < name.length() && "-#".indexOf(Chars.at(name, digits - 1)) >= 0);
  }

  /**
   * Returns where the method begins in {@code com.shop.Cart.add}, or -1 if the name ends in none.
   */
  static int methodStart(String name) {
    int dot = name.lastIndexOf('.');
    int type = name.lastIndexOf('.', dot - 1) + 1;
    return type > 0
            && Character.isUpperCase(Chars.at(name, type))
            && !Character.isUpperCase(Chars.at(name, dot + 1))
            && !SOURCE_ENDINGS.contains(name.substring(dot + 1))
        ? dot
        : -1;
  }

  private static int lineSign(String name) {
    int digits = digitsStart(name);
    return digits < name.length() && ":@".indexOf(Chars.at(name, digits - 1)) >= 0
        ? digits - 1
        : -1;
  }

  private static int digitsStart(String name) {
    int start = name.length();
    while (Chars.isDigit(Chars.at(name, start - 1))) {
      start--;
    }
    return start;
  }
}
