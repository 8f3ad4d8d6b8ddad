package dev.logcensus.internal.summary;

import dev.logcensus.internal.sketch.RequestSample;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Encodes and decodes a {@link Summary}. Format 2 is a list of sections, each with a tag and a
 * length, so that a reader can skip those that it does not know. Format 1 is the first seven
 * sections, with neither.
 */
public final class SummaryCodec {
  private interface SectionReader {
    void read(WireInput in) throws WireFormatException;
  }

  /** A section that is not {@code storable} goes to live readers only. */
  private record Section(
      int tag, boolean storable, Consumer<WireOutput> writer, SectionReader reader) {}

  private static final int FORMAT_1_SECTIONS = 7;
  private static final int MAX_SECTIONS = 1024;

  private SummaryCodec() {}

  /**
   * Encodes the summary. Sections that may not be stored are written only if {@code live} is true.
   */
  public static byte[] encode(Summary summary, boolean live) {
    List<Section> sections =
        sectionsOf(summary).stream().filter(section -> live || section.storable).toList();
    WireOutput out = new WireOutput();
    out.number(sections.size());
    for (Section section : sections) {
      WireOutput content = new WireOutput();
      section.writer.accept(content);
      out.number(section.tag);
      out.bytes(content.toByteArray());
    }
    return out.toByteArray();
  }

  public static Summary decode(byte[] bytes) throws WireFormatException {
    Summary summary = new Summary();
    List<Section> known = sectionsOf(summary);
    WireInput in = new WireInput(bytes);
    Set<Long> tags = new HashSet<>();
    for (int left = in.count("sections", MAX_SECTIONS); left > 0; left--) {
      long tag = in.number();
      WireInput content = new WireInput(in.bytes("bytes in a section", bytes.length));
      if (!tags.add(tag)) {
        throw new WireFormatException("section " + tag + " is stored twice");
      }
      for (Section section : known) {
        if (section.tag == tag) {
          section.reader.read(content);
          content.requireEnd("section " + tag);
        }
      }
    }
    in.requireEnd("the summary");
    return summary;
  }

  public static Summary decodeFormat1(byte[] bytes) throws WireFormatException {
    Summary summary = new Summary();
    WireInput in = new WireInput(bytes);
    for (Section section : sectionsOf(summary).subList(0, FORMAT_1_SECTIONS)) {
      section.reader.read(in);
    }
    in.requireEnd("the summary");
    summary.counts.bytesMeaning = BytesMeaning.MESSAGE;
    summary.counts.hasFormat1Rows = !summary.totals().isEmpty();
    // Format 1 recorded no causes, which must still be known once it is merged with format 2.
    summary.statements().stream()
        .filter(statement -> statement.exception() != null)
        .forEach(summary.causes()::addUnread);
    if (!summary.rankings.evicted().isEmpty()) {
      summary.causes().addUnreadEverywhere();
    }
    return summary;
  }

  private static List<Section> sectionsOf(Summary summary) {
    Counts counts = summary.counts;
    RequestSample requests = summary.requests();
    SampledItems<CodeLocation> sources = summary.sources().items();
    Variants variants = summary.variants();
    Suppressions suppressions = summary.suppressions();
    return List.of(
        new Section(1, true, counts::writeTo, counts::readFrom),
        new Section(2, true, summary.rankings::writeTo, summary.rankings::readFrom),
        new Section(3, true, summary.firsts()::writeTo, summary.firsts()::readFrom),
        new Section(4, true, summary.contexts()::writeTo, summary.contexts()::readFrom),
        new Section(5, true, summary.surges()::writeTo, summary.surges()::readFrom),
        new Section(6, true, requests::writeTo, in -> requests.add(RequestSample.readFrom(in))),
        new Section(7, true, summary.formerIds::writeTo, summary.formerIds::readFrom),
        new Section(8, true, counts::writeMeaningTo, counts::readMeaningFrom),
        new Section(9, true, sources::writeTo, sources::readFrom),
        new Section(10, true, summary.causes()::writeTo, summary.causes()::readFrom),
        new Section(11, variants.mayBeStored(), variants::writeTo, variants::readFrom),
        new Section(12, true, suppressions::writeTo, suppressions::readFrom),
        new Section(13, false, suppressions::writeLimitedTo, suppressions::readLimitedFrom),
        new Section(14, true, summary.outputs()::writeTo, summary.outputs()::readFrom),
        new Section(
            15,
            false,
            summary.outputs()::writeUnstoppableTo,
            summary.outputs()::readUnstoppableFrom),
        new Section(16, true, suppressions::writeTracesTo, suppressions::readTracesFrom),
        new Section(
            17, true, summary.causes()::writeOwnFramesTo, summary.causes()::readOwnFramesFrom));
  }
}
