package dev.logcensus.internal.miner;

import static dev.logcensus.internal.statement.Statement.VARIABLE;

import java.util.List;

/**
 * Replaces the generated parts of logger and class names, such as proxy suffixes and ids, so that
 * they do not split one statement into many.
 */
public final class GeneratedNames {
  private static final int MAX_LENGTH = 256;

  /** Beyond this a name is not read. It leaves room for values that shrink to a variable. */
  private static final int MAX_EXAMINED = 4 * MAX_LENGTH;

  private static final int UUID_LENGTH = 36;

  /** All that follows one of these was made up by the JVM or by a proxy library. */
  private static final List<String> GENERATED_AFTER =
      List.of(
          "$$Lambda",
          "CGLIB$$",
          "ByGuice$$",
          "$ByteBuddy$",
          "$HibernateProxy$",
          "$HibernateBasicProxy$",
          "$MockitoMock$",
          "$auxiliary$",
          "_$$_jvst",
          "_$$_javassist_");

  /** A counter follows these directly. */
  private static final List<String> NUMBERED =
      List.of("$Proxy", "jdk.proxy", "GeneratedMethodAccessor", "GeneratedConstructorAccessor");

  private GeneratedNames() {}

  /** Returns a logger's name as it is counted; the same instance if it has no generated part. */
  public static String logger(String raw) {
    return raw.isEmpty() ? "ROOT" : className(raw);
  }

  /** Returns a class name as it is counted; the same instance if it has no generated part. */
  public static String className(String raw) {
    String name = withoutEmail(withoutGeneratedSuffix(withoutSettings(cut(raw, MAX_EXAMINED))));
    name = cut(withoutIds(name), MAX_LENGTH);
    return name.equals(raw) ? raw : name;
  }

  /** A pool may name its logger after a URL or settings, and either can hold a password. */
  private static String withoutSettings(String name) {
    int url = name.indexOf("://");
    int setting = name.indexOf('=');
    int keep =
        Math.min(
            url < 0 ? name.length() : url + "://".length(),
            setting < 0 ? name.length() : setting + 1);
    return keep == name.length() ? name : name.substring(0, keep) + VARIABLE;
  }

  private static String withoutGeneratedSuffix(String name) {
    int keep = name.length();
    if (name.indexOf('$') >= 0) {
      for (String marker : GENERATED_AFTER) {
        int at = name.indexOf(marker);
        keep = at < 0 ? keep : Math.min(keep, at + marker.length());
      }
    }
    return keep == name.length() ? name : name.substring(0, keep) + VARIABLE;
  }

  /**
   * Replaces email addresses. A dot may separate packages or "first.last", so the two segments
   * before the @ are replaced with the address.
   */
  private static String withoutEmail(String name) {
    String rest = name;
    for (int at = rest.indexOf('@'); at >= 0; at = rest.indexOf('@', at + 1)) {
      int end = at + 1;
      while (end < rest.length() && isAddressPart(rest.charAt(end))) {
        end++;
      }
      if (rest.lastIndexOf('.', end - 1) > at) {
        int start = at;
        for (int dots = 0; start > 0 && isAddressPart(rest.charAt(start - 1)); start--) {
          if (rest.charAt(start - 1) == '.' && ++dots == 2) {
            break;
          }
        }
        rest = rest.substring(0, start) + VARIABLE + rest.substring(end);
        at = start;
      }
    }
    return rest;
  }

  private static boolean isAddressPart(char c) {
    return Character.isLetterOrDigit(c) || "._-+%'".indexOf(c) >= 0;
  }

  private static String withoutIds(String name) {
    StringBuilder out = new StringBuilder(name.length());
    int i = 0;
    while (i < name.length()) {
      if (!Character.isLetterOrDigit(name.charAt(i))) {
        out.append(name.charAt(i++));
        continue;
      }
      int end = Math.max(uuidEnd(name, i), ipv6End(name, i));
      int kept = i;
      if (end < 0) {
        end = segmentEnd(name, i);
        kept = keptEnd(name, i, end);
      }
      out.append(name, i, kept);
      if (kept < end) {
        appendVariable(out);
      }
      i = end;
    }
    return out.toString();
  }

  /** Values with one character between them, as in an IP address, are one variable. */
  private static void appendVariable(StringBuilder out) {
    int previous = out.length() - 1 - VARIABLE.length();
    if (previous >= 0
        && out.indexOf(VARIABLE, previous) == previous
        && ".-:_".indexOf(out.charAt(out.length() - 1)) >= 0) {
      out.setLength(out.length() - 1);
    } else {
      out.append(VARIABLE);
    }
  }

  private static int segmentEnd(String name, int start) {
    int end = start;
    while (end < name.length() && Character.isLetterOrDigit(name.charAt(end))) {
      end++;
    }
    return end;
  }

  /** Returns where the generated part of a segment begins; {@code end} if it has none. */
  private static int keptEnd(String name, int start, int end) {
    int digits = end;
    while (digits > start && Character.isDigit(name.charAt(digits - 1))) {
      digits--;
    }
    boolean longNumber = end - digits >= 4;
    if (digits == start) {
      boolean anonymousClass = start > 0 && name.charAt(start - 1) == '$';
      return !longNumber && (anonymousClass || end - start == name.length()) ? end : start;
    }
    if (isRandom(name, start, end)) {
      return start;
    }
    return longNumber || (digits < end && isNumbered(name, digits)) ? digits : end;
  }

  private static boolean isNumbered(String name, int digits) {
    return NUMBERED.stream().anyMatch(prefix -> name.startsWith(prefix, digits - prefix.length()));
  }

  /** Whether a segment is hex, or has digits scattered through it as no hand-written name does. */
  private static boolean isRandom(String name, int start, int end) {
    int numbers = 0;
    boolean hex = true;
    for (int i = name.startsWith("0x", start) ? start + 2 : start; i < end; i++) {
      hex &= CharClasses.isHex(name.charAt(i));
      boolean first = i == start || !Character.isDigit(name.charAt(i - 1));
      numbers += first && Character.isDigit(name.charAt(i)) ? 1 : 0;
    }
    int length = end - start;
    return (hex && length >= (numbers > 0 ? 6 : 8))
        || numbers >= 4
        || (length >= 6 && Character.isDigit(name.charAt(start)));
  }

  private static int uuidEnd(String name, int start) {
    for (int i = 0; i < UUID_LENGTH; i++) {
      char c = start + i < name.length() ? name.charAt(start + i) : ' ';
      if ((i == 8 || i == 13 || i == 18 || i == 23) ? c != '-' : !CharClasses.isHex(c)) {
        return -1;
      }
    }
    return start + UUID_LENGTH;
  }

  private static int ipv6End(String name, int start) {
    int colons = 0;
    boolean digit = false;
    int end = start;
    for (;
        end < name.length() && (name.charAt(end) == ':' || CharClasses.isHex(name.charAt(end)));
        end++) {
      colons += name.charAt(end) == ':' ? 1 : 0;
      digit |= Character.isDigit(name.charAt(end));
    }
    return colons >= 2 && digit && segmentEnd(name, end) == end ? end : -1;
  }

  private static String cut(String name, int limit) {
    if (name.length() <= limit) {
      return name;
    }
    return name.substring(0, Character.isHighSurrogate(name.charAt(limit - 1)) ? limit - 1 : limit);
  }
}
