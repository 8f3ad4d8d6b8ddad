package dev.logcensus.stress.fuzz;

import static dev.logcensus.stress.fuzz.Oracles.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.agent.Options;

/**
 * Fuzzes the agent's options. They must be refused in a short message, or mean exactly what they
 * say.
 */
public final class OptionsFuzzer {
  private OptionsFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    Options options;
    try {
      options = Options.parse(text);
    } catch (IllegalArgumentException refusal) {
      String message = String.valueOf(refusal.getMessage());
      require(message.startsWith("the agent") && message.length() < 200, "a refusal is unclear");
      return;
    }
    String path = options.rules();
    require(options.detach() == text.strip().equals("detach"), "detach is misread");
    require(path != null || options.detach() || text.isBlank(), "an option is passed over");
    require(path == null || (!path.isBlank() && text.strip().endsWith(path)), "a path is misread");
  }
}
