package dev.logcensus.internal.rules;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/**
 * The result of reading a rules file once: its content, or else the problem. The content is a
 * buffer and not an array, so that equal readings compare equal.
 */
record RulesContent(ByteBuffer content, String problem) {
  static RulesContent failed(String problem) {
    return new RulesContent(ByteBuffer.allocate(0), problem);
  }

  static RulesContent failed(Exception e) {
    return failed("the file cannot be read: " + e + ". Check its name and permissions.");
  }

  /** Reads one byte past the limit at most: enough for the parser to refuse the file. */
  static RulesContent of(InputStream in) throws IOException {
    return new RulesContent(ByteBuffer.wrap(in.readNBytes(YamlFile.MAX_BYTES + 1)), "");
  }

  /**
   * Follows symbolic links afresh, since a ConfigMap changes by pointing one elsewhere. Uses
   * java.io, which is mostly native: code that runs twice a second stays interpreted for long.
   */
  static RulesContent of(File file) {
    if (!file.isFile()) { // Opening a FIFO would wait for a writer.
      return failed(
          file.exists()
              ? "this is not a regular file. Name the YAML file itself, not a folder, pipe or device."
              : "there is no such file. Check the name and its folders' permissions; the file is read as soon as it appears.");
    }
    if (file.length() > YamlFile.MAX_BYTES) {
      return failed(YamlFile.TOO_LARGE + ". " + YamlFile.WRONG_FILE_HINT);
    }
    try (InputStream in = new FileInputStream(file)) {
      return of(in);
    } catch (IOException e) {
      return failed(e);
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // every buffer here wraps a whole array
  byte[] bytes() {
    return content.array();
  }
}
