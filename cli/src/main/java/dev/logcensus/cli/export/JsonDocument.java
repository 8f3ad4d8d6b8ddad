package dev.logcensus.cli.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.logcensus.cli.layout.RecordKeys;
import dev.logcensus.internal.records.Field;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a JSON document that holds many records into one line for each. A line is padded to the
 * size that its record has in the document, so that its bytes are the true ones.
 */
final class JsonDocument extends InputStream {
  static final JsonFactory JSON =
      JsonFactory.builder().disable(StreamReadFeature.AUTO_CLOSE_SOURCE).build();

  /** The records of one look at the start of a document. */
  private static final int MOST_TRIED = 8;

  private static final int MOST_PADDING = 1 << 19;

  private final JsonParser in;
  private final String arrayName;
  private final int depth;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final JsonGenerator out = JSON.createGenerator(line).setRootValueSeparator(null);
  private final ExportedRecords records = new ExportedRecords();
  private InputStream pending = InputStream.nullInputStream();
  private long written;

  /** Where the records of a document are: in the arrays of this name and depth, or at the root. */
  private record Holder(String name, int depth) {
    Holder(JsonStreamContext array) {
      this(nameOf(array), array.getNestingDepth());
    }
  }

  private JsonDocument(InputStream text, Holder holder) throws IOException {
    this.in = JSON.createParser(text);
    this.arrayName = holder.name;
    this.depth = holder.depth;
  }

  /** Returns the records as lines, or the text itself if its start shows no such document. */
  static InputStream lines(InputStream text, byte[] start) throws IOException {
    Holder holder = findRecords(start);
    return holder == null ? text : new JsonDocument(text, holder);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    try {
      return pending.available() > 0 || nextRecord() ? pending.read(bytes, from, length) : -1;
    } catch (JsonProcessingException e) {
      if (e instanceof JsonEOFException
          || String.valueOf(e.getOriginalMessage()).startsWith("Unexpected end-of-input")) {
        throw new EOFException();
      }
      throw new IOException(
          "its JSON is damaged in line %d: %s"
              .formatted(in.currentLocation().getLineNr(), e.getOriginalMessage()),
          e);
    }
  }

  private boolean nextRecord() throws IOException {
    for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
      JsonStreamContext holder = in.getParsingContext().getParent();
      if (token.isStructStart()
          && holder.getNestingDepth() == depth
          && !holder.inObject()
          && nameOf(holder).equals(arrayName)) {
        line.reset();
        records.copy(in, arrayName, out);
        out.flush();
        long size = in.currentLocation().getByteOffset() - written;
        // What else a document holds may be of any size, and is no part of a record.
        byte[] padded =
            Arrays.copyOf(
                line.toByteArray(),
                (int) Math.max(line.size() + 1, Math.min(size, line.size() + MOST_PADDING)));
        Arrays.fill(padded, line.size(), padded.length, (byte) ' ');
        padded[padded.length - 1] = '\n';
        written += Math.max(size, padded.length);
        pending = new ByteArrayInputStream(padded);
        return true;
      }
      records.passOver(in);
    }
    return false;
  }

  /**
   * Returns the array whose elements are records, or the root if its values are records that span
   * lines and are no application's own. Returns null for any other text.
   */
  private static @Nullable Holder findRecords(byte[] start) {
    String text = new String(start, ISO_8859_1);
    Holder outermost = null;
    try (JsonParser in = JSON.createParser(start)) {
      int tried = 0;
      for (JsonToken token = in.nextToken();
          token != null && tried < MOST_TRIED;
          token = in.nextToken()) {
        JsonStreamContext holder = in.getParsingContext().getParent();
        if (!token.isStructStart() || holder.inObject()) {
          continue;
        }
        if (ExportedRecords.HOLDERS.contains(nameOf(holder))) {
          return new Holder(holder);
        }
        if (token == JsonToken.START_OBJECT) {
          tried++;
          int at = (int) in.currentTokenLocation().getByteOffset();
          Map<String, String> values = RecordKeys.valuesOf(text.substring(at));
          RecordKeys keys = new RecordKeys(List.of(values));
          boolean hasLevel = keys.pathIn(values, Field.LEVEL) != null;
          if (keys.pathIn(values, Field.MESSAGE) != null
              || (hasLevel && keys.pathIn(values, Field.TIME) != null)) {
            boolean spansLines = text.startsWith("\n", at + 1) || text.startsWith("\r", at + 1);
            return holder.inArray() || (spansLines && !values.containsKey("loggerName"))
                ? new Holder(holder)
                : null;
          }
          outermost =
              outermost == null && holder.inArray() && holder.getNestingDepth() == 1
                  ? new Holder(holder)
                  : outermost;
        }
      }
    } catch (IOException endOfStart) {
      // The start of a document ends anywhere.
    }
    return outermost;
  }

  /** Returns the key of an array, or an empty text if it has none. */
  private static String nameOf(JsonStreamContext array) {
    JsonStreamContext parent = array.getParent();
    return parent == null ? "" : requireNonNullElse(parent.getCurrentName(), "");
  }
}
