package dev.logcensus.internal.code;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Supplies class files and resource bundles by name, for finding templates in code. It is used
 * during one call only, and never kept.
 */
@FunctionalInterface
public interface ClassSource {
  /**
   * Opens a resource such as {@code com/shop/Cart.class}, as {@link
   * ClassLoader#getResourceAsStream} does; null if there is none. Null is remembered, so a resource
   * that exists but cannot be opened just now must give an exception.
   */
  @Nullable InputStream open(String name) throws IOException;

  /**
   * What is read is cached under this number. Sources that may give different bytes for one name,
   * such as the loaders of two web applications, need different numbers.
   */
  default long id() {
    return 0;
  }
}
