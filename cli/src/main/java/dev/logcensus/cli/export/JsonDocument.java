package dev.logcensus.cli.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Turns a JSON document that holds many records into one line for each. A line is padded to the
 * size that its record has in the document, so that its bytes are the true ones.
 */
final class JsonDocument extends InputStream {
  static final JsonFactory JSON =
      JsonFactory.builder().disable(StreamReadFeature.AUTO_CLOSE_SOURCE).build();

  private static final int MOST_PADDING = 1 << 19;

  /** An answer may end in statistics and in tokens for its next page. */
  private static final int LONGEST_TRAILER = 1 << 14;

  private final JsonParser in;
  private final RecordHolder wanted;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final JsonGenerator out = JSON.createGenerator(line).setRootValueSeparator(null);
  private final ExportedRecords records = new ExportedRecords();
  private InputStream pending = InputStream.nullInputStream();
  private long written;
  private long inRecords;

  private JsonDocument(InputStream text, RecordHolder holder) throws IOException {
    this.in = JSON.createParser(text);
    this.wanted = holder;
  }

  /** Returns the records as lines, or the text itself if its start shows no such document. */
  static InputStream lines(InputStream text, byte[] start) throws IOException {
    RecordHolder holder = RecordHolder.find(start);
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
      if (token.isStructStart() && !holder.inObject() && new RecordHolder(holder).equals(wanted)) {
        line.reset();
        records.copy(in, wanted.name(), out);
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
        inRecords += padded.length;
        pending = new ByteArrayInputStream(padded);
        return true;
      }
      records.passOver(in);
    }
    if (in.currentLocation().getByteOffset() > 2 * inRecords + LONGEST_TRAILER) {
      throw new IOException(
          "most of its JSON is outside the array of records that it begins with. Write one record on each line, as jq -c does");
    }
    return false;
  }
}
