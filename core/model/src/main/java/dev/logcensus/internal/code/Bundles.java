package dev.logcensus.internal.code;

import dev.logcensus.internal.code.Expression.Call;
import dev.logcensus.internal.code.Expression.Constant;
import dev.logcensus.internal.code.Expression.StaticField;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the texts that resource bundles have for a key that some call passes. */
final class Bundles {
  private static final Pattern NAME = Pattern.compile("[\\w$][\\w$./-]{1,199}");

  /** The name of each package's bundle in Tomcat and its descendants. */
  private static final String OF_PACKAGE = "/LocalStrings";

  private static final int MAX_DEPTH = 4;

  private final Classes classes;

  Bundles(Classes classes) {
    this.classes = classes;
  }

  /**
   * Returns the texts for the argument at {@code index}, in the base bundle and the default
   * locale's.
   *
   * @param caller the class that makes the call
   */
  List<String> textsFor(String caller, Call call, int index) {
    if (!(call.children().get(index) instanceof Constant key)
        || !NAME.matcher(key.text()).matches()) {
      return List.of();
    }
    Set<String> names = new LinkedHashSet<>();
    if (call.target().owner().endsWith("StringManager")) {
      classes.ancestry(caller).forEach(file -> names.add(packageOf(file.name) + OF_PACKAGE));
    }
    for (Expression earlier : call.children().subList(0, index)) {
      addNames(earlier, 0, names);
    }
    Locale locale = Locale.getDefault();
    String language = "_" + locale.getLanguage();
    List<String> texts = new ArrayList<>();
    for (String name : names) {
      for (String variant : List.of("", language, language + "_" + locale.getCountry())) {
        String text = classes.bundle(name + variant + ".properties").get(key.text());
        if (text != null && text.length() <= Expression.MAX_CONSTANT) {
          texts.add(text);
        }
      }
    }
    return texts;
  }

  /** Looks for a bundle's name in what made the logger, the bundle or its manager. */
  private void addNames(Expression value, int depth, Set<String> names) {
    classes.budget.spend(10);
    if (depth > MAX_DEPTH) {
      return;
    }
    if (value instanceof StaticField field) {
      addNames(classes.valueOf(field), depth + 1, names);
    } else if (value instanceof Call call && mayOpenBundle(call)) {
      for (Expression argument : call.children()) {
        if (argument instanceof Constant name && NAME.matcher(name.text()).matches()) {
          names.add(LoggingNames.internal(name.text()));
          names.add(LoggingNames.internal(name.text()) + OF_PACKAGE);
        } else if (argument instanceof StaticField type && type.name().equals("class")) {
          names.add(packageOf(type.owner()) + OF_PACKAGE);
        }
      }
    }
  }

  private static boolean mayOpenBundle(Call call) {
    String owner = call.target().owner();
    return owner.equals("java/util/logging/Logger")
        || owner.endsWith("Manager")
        || owner.contains("Bundle")
        || call.target().descriptor().endsWith("Bundle;");
  }

  private static String packageOf(String type) {
    return type.substring(0, Math.max(0, type.lastIndexOf('/')));
  }
}
