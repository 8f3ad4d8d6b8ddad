package dev.logcensus.stress;

import dev.logcensus.internal.capture.EventDetails;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An event of no framework. Its text is a literal if it is interned. */
public record TestEvent(String text, Map<String, String> mdc) {
  public static final EventDetails<TestEvent> DETAILS = new Details();

  private static final class Details implements EventDetails<TestEvent> {
    @Override
    public String format(TestEvent event) {
      return event.text;
    }

    @Override
    public boolean hasArguments(TestEvent event) {
      return false;
    }

    @Override
    public boolean isFromBundle(TestEvent event) {
      return true;
    }

    @Override
    public @Nullable String context(TestEvent event, String key) {
      return event.mdc.get(key);
    }
  }
}
