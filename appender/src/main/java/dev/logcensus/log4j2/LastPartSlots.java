package dev.logcensus.log4j2;

import dev.logcensus.internal.appender.HostMethods;
import dev.logcensus.internal.appender.OutputMeter.Slot;
import dev.logcensus.internal.readers.Fields;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import org.apache.logging.log4j.core.Layout;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.impl.LocationAware;
import org.apache.logging.log4j.core.layout.PatternLayout;
import org.apache.logging.log4j.core.pattern.LogEventPatternConverter;
import org.apache.logging.log4j.core.pattern.PatternFormatter;
import org.jspecify.annotations.Nullable;

/**
 * Measures a layout where no final field may be set, as from Java 26 on. The two usual layouts keep
 * their parts in a list, and each part appends to one buffer. So the last part is wrapped, and then
 * sees the whole text.
 */
final class LastPartSlots {
  private static final String JSON_LAYOUT =
      "org.apache.logging.log4j.layout.template.json.JsonTemplateLayout";

  /** Is shown each event's text, and how many bytes the layout is yet to add. */
  interface Observer {
    void made(LogEvent event, CharSequence text, int moreBytes);
  }

  private interface Wrapper {
    @Nullable Object around(Object part) throws ReflectiveOperationException;
  }

  private record LastPart(Object owner, List<Object> parts, Wrapper wrapper) implements Slot {
    @Override
    public Object get() {
      return parts.get(parts.size() - 1);
    }

    @Override
    public void set(Object value) {
      parts.set(parts.size() - 1, value);
    }

    @Override
    public @Nullable Object wrap(Object original) throws ReflectiveOperationException {
      return wrapper.around(original);
    }

    /** Only another copy of logcensus replaces a part, and then its wrapper calls ours. */
    @Override
    public boolean isWrapper(Object held) {
      return true;
    }
  }

  private LastPartSlots() {}

  /** Null for any other layout, and for a pattern that is selected or edited for each event. */
  @SuppressWarnings("unchecked") // only a wrapper of a part's own type is put in
  static @Nullable Slot of(@Nullable Layout<?> layout, Observer observer) {
    if (layout instanceof PatternLayout pattern) {
      Object serializer = pattern.getEventSerializer();
      if (Fields.read(serializer, "converters") instanceof Object[] parts && parts.length > 0) {
        Wrapper wrapper = part -> new LastConverter((LogEventPatternConverter) part, observer);
        return new LastPart(layout, Arrays.asList(parts), wrapper);
      }
      if (Fields.read(serializer, "formatters") instanceof Object[] parts && parts.length > 0) {
        Wrapper wrapper = part -> new LastFormatter((PatternFormatter) part, observer);
        return new LastPart(layout, Arrays.asList(parts), wrapper);
      }
    } else if (layout != null
        && layout.getClass().getName().equals(JSON_LAYOUT)
        && Fields.read(layout, "eventDelimiter") instanceof String delimiter
        && Fields.read(Fields.read(layout, "eventResolver"), "fieldResolverContexts")
            instanceof List<?> fields) {
      int more = "}".length() + delimiter.length();
      return new LastPart(layout, (List<Object>) fields, part -> lastField(part, observer, more));
    }
    return null;
  }

  /**
   * A field of the JSON layout is a test of whether an event has it, and a method that writes it.
   */
  private static @Nullable Object lastField(Object field, Observer observer, int moreBytes)
      throws ReflectiveOperationException {
    Field resolverField = Fields.find(field.getClass(), "resolver");
    Field methodField = Fields.find(field.getClass(), "resolverMethod");
    if (resolverField == null || methodField == null) {
      return null;
    }
    Class<?> resolverType = resolverField.getType();
    Class<?> methodType = methodField.getType();
    Object resolver = resolverField.get(field);
    Object writer = methodField.get(field);
    Method isPresent = resolverType.getMethod("isResolvable", Object.class);
    Method write = methodType.getMethods()[0];
    Method buffer = write.getParameterTypes()[1].getMethod("getStringBuilder");
    Constructor<?> constructor = field.getClass().getDeclaredConstructor(resolverType, methodType);
    AccessibleObject.setAccessible(new AccessibleObject[] {write, constructor}, true);
    InvocationHandler always =
        (proxy, method, arguments) ->
            method.equals(isPresent) ? true : HostMethods.call(method, resolver, arguments);
    InvocationHandler observing =
        (proxy, method, arguments) -> {
          if (!method.equals(write)) {
            return HostMethods.call(method, writer, arguments);
          }
          boolean hasWritten =
              (Boolean) HostMethods.call(isPresent, resolver, arguments[0])
                  && (Boolean) HostMethods.call(write, writer, arguments);
          var text = (CharSequence) HostMethods.call(buffer, arguments[1]);
          observer.made((LogEvent) arguments[0], text, moreBytes);
          return hasWritten;
        };
    return constructor.newInstance(proxy(resolverType, always), proxy(methodType, observing));
  }

  private static Object proxy(Class<?> type, InvocationHandler handler) {
    return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler);
  }

  /** The last part of a pattern that pads nothing. */
  private static final class LastConverter extends LogEventPatternConverter
      implements LocationAware {
    private final LogEventPatternConverter original;
    private final Observer observer;

    LastConverter(LogEventPatternConverter original, Observer observer) {
      super(original.getName(), original.getStyleClass(null));
      this.original = original;
      this.observer = observer;
    }

    @Override
    public void format(LogEvent event, StringBuilder text) {
      original.format(event, text);
      observer.made(event, text, 0);
    }

    @Override
    public boolean requiresLocation() {
      return original instanceof LocationAware aware && aware.requiresLocation();
    }
  }

  /** The last part of any other pattern. */
  private static final class LastFormatter extends PatternFormatter {
    private final PatternFormatter original;
    private final Observer observer;

    LastFormatter(PatternFormatter original, Observer observer) {
      super(original.getConverter(), original.getFormattingInfo());
      this.original = original;
      this.observer = observer;
    }

    @Override
    public void format(LogEvent event, StringBuilder text) {
      original.format(event, text);
      observer.made(event, text, 0);
    }
  }
}
