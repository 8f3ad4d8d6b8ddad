package dev.logcensus.internal.appender;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A field of an appender that makes other appenders as events come, one for each tenant say. Its
 * wrapper shows us each new appender before that writes its first event.
 *
 * @param type the class that declares the field
 * @param made gets the first argument and the result of the method that {@code proxies} observes
 */
public record MakerSlot(
    Object owner,
    Class<?> type,
    String field,
    ObservingProxy proxies,
    BiConsumer<Object, Object> made)
    implements OutputMeter.Slot {

  @Override
  public @Nullable Object get() throws ReflectiveOperationException {
    return FinalFields.open(type, field).get(owner);
  }

  @Override
  public void set(Object value) throws ReflectiveOperationException {
    FinalFields.open(type, field).set(owner, value);
  }

  @Override
  public @Nullable Object wrap(Object original) throws ReflectiveOperationException {
    return proxies.wrap(original, made, null);
  }
}
