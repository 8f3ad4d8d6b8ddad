package dev.logcensus.stress.fuzz;

import static dev.logcensus.stress.fuzz.Oracles.require;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logcensus.internal.code.ClassSource;
import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.code.Message;
import dev.logcensus.internal.code.TemplateFinder;
import dev.logcensus.internal.code.TemplateMatcher;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Fuzzes the reading of templates from class files. The bytes are served as every class and bundle,
 * so they are also their own superclass and helper. Nothing may be thrown or reported, and no value
 * of a message may get into a template.
 */
public final class ClassFuzzer {
  private static final String NAME = "shop.Shop";
  private static final String VALUE = "hunter2";
  private static final int MAX_STATEMENTS = 8;

  private ClassFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    ClassSource source = name -> new ByteArrayInputStream(bytes);
    boolean holdsValue = new String(bytes, ISO_8859_1).contains(VALUE);
    List<Throwable> faults = new ArrayList<>();
    TemplateFinder finder = new TemplateFinder(faults::add);
    TemplateMatcher matcher = TemplateMatcher.EMPTY;
    finder.holdsConstant(source, new Message(NAME, Level.INFO, VALUE, List.of()));
    finder.holdsFormat(source, new Message(NAME, Level.INFO, VALUE, List.of()));
    for (Finding statement :
        finder.statementsOf(source, NAME).stream().limit(MAX_STATEMENTS).toList()) {
      String text = Message.abridge(statement.template().replace(Statement.VARIABLE, VALUE));
      CodeLocation at = statement.source();
      for (List<StackTraceElement> stack :
          List.of(
              List.<StackTraceElement>of(),
              at == null ? List.<StackTraceElement>of() : stackAt(at))) {
        Message message = new Message(NAME, Level.INFO, text, stack);
        Finding found = finder.find(source, message);
        matcher = finder.extend(matcher, source, message, found, false);
        require(
            holdsValue || !(found.template() + matcher.closest(text, false)).contains(VALUE),
            "a value is in a template");
      }
    }
    if (!faults.isEmpty()) {
      throw new AssertionError("a malformed class was taken for a fault", faults.get(0));
    }
  }

  private static List<StackTraceElement> stackAt(CodeLocation at) {
    StackTraceElement frame = new StackTraceElement(NAME, at.method(), null, at.line());
    return List.of(new StackTraceElement("org.slf4j.Logger", "info", null, 1), frame, frame);
  }
}
