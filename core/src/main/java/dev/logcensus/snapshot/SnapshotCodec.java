package dev.logcensus.snapshot;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.logcensus.summary.Figures;
import dev.logcensus.summary.Summary;
import dev.logcensus.wire.WireFormatException;
import dev.logcensus.wire.WireInput;
import dev.logcensus.wire.WireOutput;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** A snapshot's bytes: magic, version, length of the body, the deflated body, and a checksum. */
public final class SnapshotCodec {
  public static final int VERSION = 1;

  /** The limit for a snapshot, both as stored and inflated. */
  public static final int MAX_BYTES = 64 << 20;

  private static final byte[] MAGIC = "LCENSUS\n".getBytes(US_ASCII);
  private static final int HEADER_BYTES = MAGIC.length + 2 * Integer.BYTES;
  private static final int MAX_PARTS = 1 << 20;

  private SnapshotCodec() {}

  public static byte[] encode(Snapshot snapshot) {
    WireOutput out = new WireOutput();
    out.number(snapshot.parts().size());
    snapshot.parts().forEach(part -> write(part, out));
    snapshot.summary().writeTo(out);
    byte[] body = deflate(out.toByteArray());
    ByteBuffer file = ByteBuffer.allocate(HEADER_BYTES + body.length + Integer.BYTES);
    file.put(MAGIC).putInt(VERSION).putInt(body.length).put(body);
    return file.putInt(checksum(file.array())).array();
  }

  public static Snapshot decode(byte[] file) throws WireFormatException {
    WireInput in = new WireInput(body(file));
    List<Part> parts = new ArrayList<>();
    for (int left = in.count("parts", MAX_PARTS); left > 0; left--) {
      parts.add(readPart(in));
    }
    Summary summary = Summary.readFrom(in);
    if (!in.isAtEnd()) {
      throw new WireFormatException("there is data after the end of the summary");
    }
    return new Snapshot(List.copyOf(parts), summary);
  }

  private static byte[] body(byte[] file) throws WireFormatException {
    int compared = Math.min(file.length, MAGIC.length);
    if (!Arrays.equals(file, 0, compared, MAGIC, 0, compared)) {
      throw new WireFormatException("not a logcensus snapshot");
    }
    if (file.length < HEADER_BYTES) {
      throw new WireFormatException(file.length == 0 ? "empty" : "truncated inside its header");
    }
    ByteBuffer buffer = ByteBuffer.wrap(file).position(MAGIC.length);
    int version = buffer.getInt();
    if (version != VERSION) {
      throw new WireFormatException(
          "format version %s, and this logcensus reads up to %s: use a newer one"
              .formatted(Integer.toUnsignedString(version), VERSION));
    }
    long length = HEADER_BYTES + Integer.toUnsignedLong(buffer.getInt()) + Integer.BYTES;
    if (file.length != length) {
      throw new WireFormatException(
          "%s: %s bytes where its header says %s"
              .formatted(file.length < length ? "truncated" : "corrupt", file.length, length));
    }
    if (buffer.getInt(file.length - Integer.BYTES) != checksum(file)) {
      throw new WireFormatException("corrupt: the checksum does not match");
    }
    return inflate(file);
  }

  private static void write(Part part, WireOutput out) {
    out.text(part.source().service());
    out.text(part.source().instance());
    out.fixed(part.source().run());
    out.number(part.sequence());
    out.number(part.firstPiece());
    out.number(part.endPiece());
    out.number(Math.max(0, part.fromMillis()));
    out.number(Math.max(0, part.toMillis()));
    part.total().writeTo(out);
  }

  private static Part readPart(WireInput in) throws WireFormatException {
    Source source = new Source(in.text(), in.text(), in.fixed());
    return new Part(
        source,
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        Figures.readFrom(in));
  }

  private static byte[] deflate(byte[] plain) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(packed)) {
      out.write(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  private static byte[] inflate(byte[] file) throws WireFormatException {
    byte[] plain;
    try (InputStream in =
        new InflaterInputStream(new ByteArrayInputStream(file, HEADER_BYTES, file.length))) {
      plain = in.readNBytes(MAX_BYTES + 1);
    } catch (IOException e) {
      throw new WireFormatException("corrupt: " + e.getMessage());
    }
    if (plain.length > MAX_BYTES) {
      throw new WireFormatException("its content is over the limit of 64 MiB");
    }
    return plain;
  }

  private static int checksum(byte[] file) {
    CRC32C crc = new CRC32C();
    crc.update(file, 0, file.length - Integer.BYTES);
    return (int) crc.getValue();
  }
}
