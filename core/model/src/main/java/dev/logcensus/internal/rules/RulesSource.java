package dev.logcensus.internal.rules;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Locates and reads the rules file. Immutable. It holds a path or bytes, never a class loader or a
 * URL, so it does not keep an undeployed application in memory.
 */
public final class RulesSource {
  private static final String DEFAULT_RESOURCE = "logcensus.yaml";
  private static final String CLASS_PATH = "classpath:";
  private static final String FILE = "file:";
  private static final Path WORKING_DIRECTORY = Path.of("");

  static final RulesSource NONE = fixed("none", RulesContent.failed("no file is named"));

  private final String name;
  private final Path folder;

  /** The file to read each time, or null if the content is {@link #fixed}. */
  private final @Nullable Path file;

  private final @Nullable RulesContent fixed;

  private RulesSource(String name, Path folder, @Nullable Path file, @Nullable RulesContent fixed) {
    this.name = name;
    this.folder = folder;
    this.file = file;
    this.fixed = fixed;
  }

  /**
   * Takes the first of: {@code configured}, the property {@code logcensus.rules}, the variable
   * {@code LOGCENSUS_RULES}, {@code logcensus.yaml} on the class path, none. Never throws: what is
   * wrong with a name shows when the source is watched.
   *
   * @param loader finds class path resources; null stands for the system class loader
   */
  public static RulesSource locate(@Nullable String configured, @Nullable ClassLoader loader) {
    String name = DEFAULT_RESOURCE;
    try {
      name =
          Stream.of(
                  configured,
                  System.getProperty("logcensus.rules"),
                  System.getenv("LOGCENSUS_RULES"))
              .filter(Objects::nonNull)
              .map(String::strip)
              .filter(candidate -> !candidate.isEmpty())
              .findFirst()
              .orElse("");
      if (name.isEmpty()) {
        name = DEFAULT_RESOURCE;
        return Objects.requireNonNullElse(resource(name, loader), NONE);
      }
      return named(name, loader);
    } catch (IOException | RuntimeException e) {
      return fixed(name, RulesContent.failed(e));
    }
  }

  private static RulesSource named(String name, @Nullable ClassLoader loader) throws IOException {
    if (name.startsWith(CLASS_PATH)) {
      RulesSource resource = resource(name.substring(CLASS_PATH.length()), loader);
      return resource != null
          ? resource
          : fixed(
              name, RulesContent.failed("there is no such class path resource. Check the name."));
    }
    if (name.startsWith(FILE)) {
      return file(pathOfUrl(name));
    }
    Path path = Path.of(name);
    RulesSource resource = path.isAbsolute() || Files.exists(path) ? null : resource(name, loader);
    return resource != null ? resource : file(path);
  }

  private static RulesSource file(Path path) {
    Path file = path.toAbsolutePath();
    return new RulesSource(
        file.toString(), Objects.requireNonNullElse(file.getParent(), file), file, null);
  }

  private static @Nullable RulesSource resource(String name, @Nullable ClassLoader loader)
      throws IOException {
    String resource = name.replaceFirst("^\\.?/+", "");
    URL url =
        loader == null ? ClassLoader.getSystemResource(resource) : loader.getResource(resource);
    if (url == null) {
      return null;
    }
    if (url.getProtocol().equals("file")) {
      Path file = pathOfUrl(url.toString());
      return new RulesSource(file.toString(), WORKING_DIRECTORY, file, null);
    }
    URLConnection connection = url.openConnection();
    connection.setUseCaches(false); // A cached jar would stay open after a redeployment.
    try (InputStream in = connection.getInputStream()) {
      return fixed(CLASS_PATH + resource, RulesContent.of(in));
    }
  }

  /** People also write {@code file:} before a plain path, relative or with spaces in it. */
  private static Path pathOfUrl(String url) {
    try {
      return Path.of(new URI(url));
    } catch (URISyntaxException | IllegalArgumentException notAUri) {
      return Path.of(url.substring(FILE.length()));
    }
  }

  private static RulesSource fixed(String name, RulesContent reading) {
    return new RulesSource(name, WORKING_DIRECTORY, null, reading);
  }

  /** False when nothing was configured and the class path has no rules file. */
  public boolean isNamed() {
    return !equals(NONE);
  }

  Path folder() {
    return folder.toAbsolutePath();
  }

  RulesContent read() {
    return file != null ? RulesContent.of(file.toFile()) : Objects.requireNonNull(fixed);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RulesSource that
        && name.equals(that.name)
        && folder.equals(that.folder)
        && Objects.equals(fixed, that.fixed);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  /**
   * Returns a file's absolute path, {@code classpath:} and a name for a resource in a jar, or
   * "none".
   */
  @Override
  public String toString() {
    return name;
  }
}
