package dev.logcensus.rules;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * One look at a rules file: its content, or else the problem. Readings that agree are equal, which
 * is why the content is a buffer and not an array.
 */
record Reading(ByteBuffer content, String problem) {
  static Reading failed(String problem) {
    return new Reading(ByteBuffer.allocate(0), problem);
  }

  static Reading failed(Exception e) {
    return failed("the file cannot be read: " + e + ". Check the name.");
  }

  /** Reads one byte past the limit at most: enough for the parser to refuse the file. */
  static Reading of(InputStream in) throws IOException {
    return new Reading(ByteBuffer.wrap(in.readNBytes(YamlFile.MAX_BYTES + 1)), "");
  }

  /** Follows symbolic links afresh, since a ConfigMap changes by pointing one elsewhere. */
  static Reading of(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) { // opening a FIFO would wait for a writer
        return failed(
            "this is not a regular file. Name the YAML file itself, not a folder, pipe or device.");
      }
      if (attributes.size() > YamlFile.MAX_BYTES) {
        return failed(YamlFile.TOO_LARGE + ". " + YamlFile.WRONG_FILE_HINT);
      }
      try (InputStream in = Files.newInputStream(file)) {
        return of(in);
      }
    } catch (NoSuchFileException e) {
      return failed(
          "there is no such file. Check the name; the file is read as soon as it appears.");
    } catch (AccessDeniedException e) {
      return failed("permission denied. Let the application's user read the file and its folders.");
    } catch (IOException e) {
      return failed(e);
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // every buffer here wraps a whole array
  byte[] bytes() {
    return content.array();
  }
}
