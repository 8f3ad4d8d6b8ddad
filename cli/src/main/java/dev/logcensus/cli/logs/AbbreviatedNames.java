package dev.logcensus.cli.logs;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Restores the names of loggers that a layout has shortened: {@code
 * o.s.b.w.e.tomcat.TomcatWebServer}, the simple name alone, or only as many of the last characters
 * as fit in a column.
 */
final class AbbreviatedNames {
  private static final int MOST_REMEMBERED = 10_000;

  /** No layout cuts names to fewer characters than this. */
  private static final int SHORTEST_CUT = 20;

  /** Tomcat names its containers' loggers so. In Spring Boot, the first two are always the same. */
  private static final Pattern TOMCAT =
      Pattern.compile(
          "(?:o\\w*\\.a\\w*\\.c\\w*|.*?)\\.?c\\w*\\.C\\w*\\.\\[(\\w+\\])?(?:\\.\\[([\\w.]+?\\])?(?=\\.\\[|$))?(.*)");

  private final List<String> classNames;
  private final Map<String, List<String>> bySimpleName = new HashMap<>();
  private final Set<String> packages = new TreeSet<>();
  private final Map<String, String> expanded = new ConcurrentHashMap<>();

  AbbreviatedNames(List<String> classNames) {
    this.classNames = classNames;
    String last = "";
    for (String name : classNames) {
      int dot = name.lastIndexOf('.');
      bySimpleName.computeIfAbsent(name.substring(dot + 1), absent -> new ArrayList<>(1)).add(name);
      if (dot > 0 && (dot != last.length() || !name.startsWith(last))) {
        last = name.substring(0, dot);
        packages.add(last);
      }
    }
  }

  /** Returns the name itself if it is whole, or if nothing on the class path fits it. */
  String expand(String logger) {
    String known = expanded.get(logger);
    if (known != null) {
      return known;
    }
    if (expanded.size() >= MOST_REMEMBERED) {
      expanded.clear();
    }
    return expanded.computeIfAbsent(logger, this::search);
  }

  private String search(String logger) {
    Matcher tomcat = TOMCAT.matcher(logger);
    if (tomcat.matches()) {
      String host =
          logger.indexOf(".[", logger.indexOf('[')) < 0
              ? ""
              : ".[" + requireNonNullElse(tomcat.group(2), "localhost]");
      return "org.apache.catalina.core.ContainerBase.["
          + requireNonNullElse(tomcat.group(1), "Tomcat]")
          + host
          + tomcat.group(3);
    }
    int dot = logger.lastIndexOf('.');
    List<String> named = bySimpleName.getOrDefault(logger.substring(dot + 1), List.of());
    if (named.contains(logger)) {
      return logger;
    }
    if (dot < 0) {
      List<String> ending =
          named.isEmpty() && logger.length() >= SHORTEST_CUT
              ? classNames.stream().filter(name -> name.endsWith(logger)).toList()
              : named;
      return ending.size() == 1 ? ending.get(0) : logger;
    }
    for (boolean isCut : List.of(false, true)) {
      for (String name : named) {
        if ((!isCut || logger.length() >= SHORTEST_CUT) && abbreviates(logger, name, isCut)) {
          return name;
        }
      }
    }
    return withFullStart(logger);
  }

  /**
   * Expands a logger such as {@code o.h.orm.jdbc.bind} or {@code org.hib.SQL}, of which only the
   * start is a class or package.
   */
  private String withFullStart(String logger) {
    if (!logger.matches("(?:\\w\\..*|(?:\\w{1,3}\\.){2,}[^.]+)")) {
      return logger;
    }
    for (int dot = logger.lastIndexOf('.'); dot > 1; dot = logger.lastIndexOf('.', dot - 1)) {
      String start = logger.substring(0, dot);
      List<String> named =
          bySimpleName.getOrDefault(start.substring(start.lastIndexOf('.') + 1), List.of());
      List<String> fitting =
          Stream.concat(named.stream(), packages.stream())
              .filter(it -> abbreviates(start, it, false))
              .toList();
      if (fitting.size() == 1) {
        return fitting.get(0) + logger.substring(dot);
      }
    }
    return logger;
  }

  /**
   * Whether each segment begins that of the full name. If the name was cut, its first may be lost.
   */
  private static boolean abbreviates(String shortened, String full, boolean isCut) {
    String[] parts = shortened.split("\\.", -1);
    String[] whole = full.split("\\.", -1);
    int lost = whole.length - parts.length;
    if (lost < 0 || (lost > 0 && !isCut)) {
      return false;
    }
    for (int i = 0; i < parts.length; i++) {
      if (!whole[lost + i].startsWith(parts[i])
          && !(isCut && i == 0 && whole[lost].endsWith(parts[0]))) {
        return false;
      }
    }
    return true;
  }
}
