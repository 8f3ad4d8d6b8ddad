package dev.logcensus.internal.snapshot;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.SummaryCodec;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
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

/**
 * Encodes and decodes snapshots. The format is: magic, version, two lengths, the {@linkplain Part
 * parts}, the deflated summary, and a checksum. The parts are stored separately so that a reader
 * can choose among files without inflating any.
 */
public final class SnapshotCodec {
  public static final int VERSION = 2;

  /** The limit for a snapshot, both as stored and inflated. */
  public static final int MAX_BYTES = 64 << 20;

  private static final byte[] MAGIC = "LCENSUS\n".getBytes(US_ASCII);
  private static final int PARTS_LENGTH_AT = MAGIC.length + Integer.BYTES;
  private static final int SUMMARY_LENGTH_AT = PARTS_LENGTH_AT + Integer.BYTES;
  private static final int HEADER_BYTES = SUMMARY_LENGTH_AT + Integer.BYTES;
  private static final int MAX_PARTS = 1 << 20;

  private SnapshotCodec() {}

  /** Encodes for a file or a Kafka record, leaving out what only a reader of a live JVM may see. */
  public static byte[] encode(Snapshot snapshot) {
    return encode(snapshot, false);
  }

  /**
   * Encodes for a reader of a running JVM, including all message variants and which statements are
   * rate-limited.
   */
  public static byte[] encodeLive(Snapshot snapshot) {
    return encode(snapshot, true);
  }

  private static byte[] encode(Snapshot snapshot, boolean live) {
    WireOutput head = new WireOutput();
    head.number(snapshot.parts().size());
    snapshot.parts().forEach(part -> write(part, head));

    return frame(head.toByteArray(), SummaryCodec.encode(snapshot.summary(), live));
  }

  public static Snapshot decode(byte[] file) throws WireFormatException {
    List<Part> parts = parts(file);
    try {
      byte[] summary = inflate(file);
      return new Snapshot(
          parts,
          unsigned(file, MAGIC.length) == 1
              ? SummaryCodec.decodeFormat1(summary)
              : SummaryCodec.decode(summary));
    } catch (IOException e) {
      throw corrupt(e);
    }
  }

  /** Checks the whole file, but decodes only what it covers. */
  static List<Part> parts(byte[] file) throws WireFormatException {
    long length = statedLength(file);
    if (file.length != length) {
      throw new WireFormatException(
          file.length < length
              ? "truncated: %s bytes where its header says %s".formatted(file.length, length)
              : "corrupt: longer than the %s bytes that its header says".formatted(length));
    }
    if (ByteBuffer.wrap(file).getInt(file.length - Integer.BYTES) != checksum(file)) {
      throw new WireFormatException("corrupt: the checksum does not match");
    }
    try {
      return readParts(new WireInput(Arrays.copyOfRange(file, HEADER_BYTES, summaryAt(file))));
    } catch (WireFormatException e) {
      throw corrupt(e);
    }
  }

  /** Reads no further than the header allows, so a foreign file of any size is refused at once. */
  static byte[] take(InputStream in) throws IOException {
    byte[] header = in.readNBytes(HEADER_BYTES);
    byte[] rest = in.readNBytes((int) statedLength(header) - HEADER_BYTES + 1);
    return ByteBuffer.allocate(HEADER_BYTES + rest.length).put(header).put(rest).array();
  }

  static boolean startsWithMagic(InputStream in) throws IOException {
    return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
  }

  static byte[] frame(byte[] parts, byte[] summary) {
    byte[] packed = deflate(summary);
    ByteBuffer file =
        ByteBuffer.allocate(HEADER_BYTES + parts.length + packed.length + Integer.BYTES);
    file.put(MAGIC).putInt(VERSION).putInt(parts.length).putInt(packed.length);
    return file.put(parts).put(packed).putInt(checksum(file.array())).array();
  }

  private static long statedLength(byte[] file) throws WireFormatException {
    int compared = Math.min(file.length, MAGIC.length);
    if (!Arrays.equals(file, 0, compared, MAGIC, 0, compared)) {
      throw new WireFormatException("not a logcensus snapshot");
    }
    if (file.length < HEADER_BYTES) {
      throw new WireFormatException(
          file.length == 0 ? "truncated: the file is empty" : "truncated inside its header");
    }
    long version = unsigned(file, MAGIC.length);
    if (version < 1 || version > VERSION) {
      throw new WireFormatException(
          "format version %s, and this logcensus reads up to %s: use a newer one"
              .formatted(version, VERSION));
    }
    long content = unsigned(file, PARTS_LENGTH_AT) + unsigned(file, SUMMARY_LENGTH_AT);
    if (content > MAX_BYTES) {
      throw new WireFormatException(
          "corrupt: its header claims %s bytes, over the limit of 64 MiB".formatted(content));
    }
    return HEADER_BYTES + content + Integer.BYTES;
  }

  private static List<Part> readParts(WireInput in) throws WireFormatException {
    List<Part> parts = new ArrayList<>();
    PartSet covered = new PartSet();
    for (int left = in.count("parts", MAX_PARTS); left > 0; left--) {
      Part part = readPart(in);
      if (part.endPiece() < part.firstPiece() || part.toMillis() < part.fromMillis()) {
        throw new WireFormatException("a part ends before it begins");
      }
      if (covered.touches(List.of(part))) {
        throw new WireFormatException("two parts overlap");
      }
      covered.add(List.of(part));
      parts.add(part);
    }
    in.requireEnd("the parts");
    return List.copyOf(parts);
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

  private static byte[] inflate(byte[] file) throws IOException {
    int length = (int) unsigned(file, SUMMARY_LENGTH_AT);
    try (InputStream in =
        new InflaterInputStream(new ByteArrayInputStream(file, summaryAt(file), length))) {
      byte[] plain = in.readNBytes(MAX_BYTES + 1);
      if (plain.length > MAX_BYTES) {
        throw new WireFormatException("its content is over the limit of 64 MiB");
      }
      return plain;
    }
  }

  private static WireFormatException corrupt(IOException cause) {
    return new WireFormatException("corrupt: " + cause.getMessage());
  }

  private static int summaryAt(byte[] file) {
    return HEADER_BYTES + (int) unsigned(file, PARTS_LENGTH_AT);
  }

  private static long unsigned(byte[] file, int at) {
    return Integer.toUnsignedLong(ByteBuffer.wrap(file).getInt(at));
  }

  private static int checksum(byte[] file) {
    CRC32C crc = new CRC32C();
    crc.update(file, 0, file.length - Integer.BYTES);
    return (int) crc.getValue();
  }
}
