package dev.logcensus.cli.envelope;

import static java.util.Objects.requireNonNull;

import dev.logcensus.cli.export.CsvHeader;
import dev.logcensus.cli.layout.Chars;
import dev.logcensus.cli.layout.LayoutPattern;
import dev.logcensus.cli.layout.LineFields;
import dev.logcensus.cli.layout.TraceInText;
import dev.logcensus.internal.time.KnownTimes;
import dev.logcensus.internal.time.TimeFormat;
import dev.logcensus.internal.time.Timestamp;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the envelopes of a sample, from the outermost inwards. */
final class EnvelopeDetection {
  private static final int MOST_ENVELOPES = 5;

  /** A level in capitals is a part of the application's own header, and never names a source. */
  private static final String NAME = "(?!(?!OUT |ERR )[A-Z]{3,8}\\b)";

  /** What makes an envelope that most lines fit a true one. */
  private enum Proof {
    /** Nothing else has its form. */
    FORM,
    /** The numbers rise, as a year's or an hour's would not. */
    RISING_NUMBERS,
    /** Some lines inside have levels. Without, the envelope is itself the log's layout. */
    LEVELS,
    /**
     * Like LEVELS, or else the records have no level or name a program, and so are no application's
     * own.
     */
    LEVELS_OR_LINES,
    /** What is inside begins as a header does, since the envelope alone could be any words. */
    HEADERS
  }

  private record Candidate(Envelope envelope, Proof proof) {
    Candidate(Proof proof, String description, @Nullable TimeFormat times, String regex) {
      this(new Prefix(description, times, regex), proof);
    }
  }

  private static final List<Candidate> FIXED =
      List.of(
          new Candidate(
              Proof.FORM,
              "grep's file names",
              null,
              "(?<stream>\\(standard input\\)|[^\\s:\"\\[{<]{0,200}?(?:\\.(?:log|txt|out|jsonl?|gz)|syslog|messages)"
                  + "(?:\\.\\w{1,10}){0,3}(?:-\\d{8}(?:\\.gz)?)?)[:-]"),
          new Candidate(Proof.RISING_NUMBERS, "grep's line numbers", null, "\\d{1,12}[:-]"),
          new Candidate(
              Proof.FORM,
              "kubectl's pod names",
              null,
              "\\[(?<stream>pod/[^\\]\\s]{1,600})\\](?: |$)"),
          new Candidate(
              Proof.FORM,
              "Docker Compose's service names",
              null,
              "(?<stream>[A-Za-z][\\w.-]{0,100}[-_]\\d{1,4}) +\\| ?"),
          new Candidate(
              Proof.FORM,
              "CRI's prefix",
              KnownTimes.ISO,
              " (?<stream>std(?:out|err)) (?<flag>[FP])(?: |$)"),
          new Candidate(
              Proof.FORM,
              "a container's timestamps",
              null,
              "(?<time>\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}\\.\\d{7,9}(?:Z|[+-]\\d\\d:\\d\\d))(?: |$)"),
          new Candidate(
              Proof.FORM, "syslog's priority", null, "<(?<priority>\\d{1,3})>(?=[A-Z]|\\d{4})"),
          new Candidate(
              Proof.LEVELS,
              "syslog's header",
              null,
              "<(?<priority>\\d{1,3})>\\d (?<time>\\S+) (?<stream>\\S+ (?:-|(?<logger>\\S+)) \\S+) \\S+ (?:-|\\[.*?\\](?= |$)) ?"),
          new Candidate(
              Proof.LEVELS,
              "a service wrapper's columns",
              null,
              "[A-Z]{4,6} *\\| (?<stream>wrapper\\w?|jvm \\d+) *\\| (?<time>[^|]{8,30}) \\| ?"),
          new Candidate(
              Proof.LEVELS,
              "the journal's header",
              null,
              "\\[ *\\d+\\.\\d{6}\\] (?<stream>\\S+ (?<logger>[\\w./@()-]+)(?:\\[\\d+\\])?):(?: |$)"),
          new Candidate(
              Proof.HEADERS,
              "the names of jobs and steps",
              null,
              "(?<stream>[A-Za-z][^\t]{0,200}\t[^\t]{1,200})\t(?=\\d{4}-\\d\\d-\\d\\dT)"),
          new Candidate(
              Proof.HEADERS,
              "the names of services",
              null,
              "(?<stream>[a-z][\\w.@-]{0,200}) +\\| ?"));

  /** What may follow the time that a tool has put before each line. */
  private static final Map<String, Proof> AFTER_A_TIME = new LinkedHashMap<>();

  static {
    AFTER_A_TIME.put(
        " (?<stream>"
            + NAME
            + "[\\w.-]+ "
            + NAME
            + "(?<logger>[\\w./@()-]+)(?:\\[\\d+\\])?):(?: |$)",
        Proof.LEVELS);
    AFTER_A_TIME.put("(?:[ \t]|$)", Proof.HEADERS);
    for (int words = 1; words <= 3; words++) {
      AFTER_A_TIME.put(
          "(?<stream>(?:[ \t]+" + NAME + "\\S+){" + words + "})(?:[ \t]|$)", Proof.HEADERS);
    }
  }

  private final @Nullable LayoutPattern pattern;
  private List<Contents> lines;

  private EnvelopeDetection(List<String> sample, @Nullable LayoutPattern pattern) {
    this.pattern = pattern;
    lines = sample.stream().map(Contents::new).toList();
  }

  static List<Envelope> detect(
      List<String> sample, @Nullable CsvHeader csv, @Nullable LayoutPattern pattern) {
    EnvelopeDetection detection = new EnvelopeDetection(sample, pattern);
    List<Envelope> found = new ArrayList<>();
    Envelope next = csv != null ? new CsvEnvelope(csv, sample) : detection.next();
    while (next != null && found.size() < MOST_ENVELOPES) {
      found.add(next);
      detection.lines =
          detection.opened(next).stream().filter(line -> !line.isEvent && !line.isPartial).toList();
      next = detection.next();
    }
    return found;
  }

  private @Nullable Envelope next() {
    // grep writes two dashes between the groups of lines around its matches.
    lines = lines.stream().filter(line -> !line.text.isEmpty() && !line.text.equals("--")).toList();
    if (lines.isEmpty() || (pattern != null && pattern.fitsMost(textsOf(lines)))) {
      return null;
    }
    List<Candidate> candidates = new ArrayList<>(FIXED);
    if (lines.stream()
                .filter(line -> line.text.startsWith("{\"") || line.text.startsWith("{ \""))
                .count()
            * 2
        > lines.size()) {
      candidates.add(0, new Candidate(new JsonEnvelope(textsOf(lines)), Proof.LEVELS_OR_LINES));
    }
    String middle = lines.get(lines.size() / 2).text;
    Timestamp time = KnownTimes.at(middle, Prefix.timeStart(middle));
    if (time != null) {
      AFTER_A_TIME.forEach(
          (regex, proof) ->
              candidates.add(
                  new Candidate(
                      proof,
                      proof == Proof.LEVELS ? "syslog's header" : "another tool's times",
                      time.format(),
                      regex)));
    }
    for (int more = 0; more <= 2; more++) {
      candidates.add(
          new Candidate(
              Proof.HEADERS,
              "the names of pods",
              null,
              "(?<stream>\\[?[a-z][\\w./@-]*\\]?(?: [a-z][\\w./@-]*){" + more + "}):?(?: |$)"));
    }
    return candidates.stream()
        .filter(this::holds)
        .map(Candidate::envelope)
        .findFirst()
        .orElse(null);
  }

  private boolean holds(Candidate candidate) {
    List<Contents> inside = opened(candidate.envelope);
    // The first line may have been cut.
    boolean isOnMost =
        inside.size() * 5 >= lines.size() * 4
            || (lines.size() > 2 && inside.size() == lines.size() - 1);
    return isOnMost
        && switch (candidate.proof) {
          case FORM -> true;
          case RISING_NUMBERS -> numbersRise();
          case LEVELS -> haveLevels(inside);
          case LEVELS_OR_LINES ->
              inside.stream().anyMatch(line -> line.isPartial)
                  || areLines(inside)
                  || haveLevels(inside);
          case HEADERS -> beginWithHeaders(inside);
        };
  }

  /** Returns what is inside those lines that have the envelope, and gives up if most have not. */
  private List<Contents> opened(Envelope envelope) {
    List<Contents> inside = new ArrayList<>();
    for (int i = 0; i < lines.size() && (i - inside.size()) * 5 <= lines.size() + 5; i++) {
      Contents line = lines.get(i).copy();
      if (envelope.open(line)) {
        inside.add(line);
      }
    }
    return inside;
  }

  private boolean numbersRise() {
    long last = 0;
    int rising = 0;
    for (Contents line : lines) {
      String digits = line.text.replaceFirst("(?s)\\D.*", "");
      long number = digits.isEmpty() || digits.length() > 12 ? 0 : Long.parseLong(digits);
      rising += number > last && KnownTimes.of(line.text) == null ? 1 : 0;
      last = number;
    }
    return rising > 1 && rising * 5 >= lines.size() * 4;
  }

  private static boolean areLines(List<Contents> inside) {
    long lines =
        inside.stream()
            .filter(line -> !line.isEvent)
            .map(line -> requireNonNull(line.known))
            .filter(said -> !said.hasLevel || said.logger != null)
            .count();
    return lines * 2 > inside.size();
  }

  /** One service among many is enough, but not one stray line among many. */
  private boolean haveLevels(List<Contents> inside) {
    List<Contents> open = inside.stream().filter(line -> !line.isEvent).toList();
    StreamLayouts layouts = StreamLayouts.detect(open, pattern);
    List<LineFields> headers =
        open.stream()
            .map(line -> layouts.of(line.stream).split(StreamLayouts.firstLine(line.text)))
            .filter(Objects::nonNull)
            .filter(it -> pattern != null || it.hasLevel || (it.isIncomplete && it.logger != null))
            .toList();
    // A message may also just begin with a word such as ALERT.
    long full = headers.stream().filter(it -> it.time != null || it.logger != null).count();
    return full > 1 || full * 20 > inside.size() || headers.size() * 3 > inside.size();
  }

  private boolean beginWithHeaders(List<Contents> inside) {
    List<String> texts = textsOf(inside);
    texts.removeIf(text -> text.isBlank() || Chars.isIndented(text) || TraceInText.isTrace(text));
    long headers = texts.stream().filter(this::beginsHeader).count();
    return headers > 0
        && headers * 3 >= texts.size()
        && (texts.stream().allMatch(text -> text.startsWith("{\"")) || haveLevels(inside));
  }

  private boolean beginsHeader(String text) {
    if (pattern != null) {
      return pattern.fitsMost(List.of(text));
    }
    Timestamp time = KnownTimes.at(text, Prefix.timeStart(text));
    return text.startsWith("{\"") || (time != null && time.format() != KnownTimes.EPOCH);
  }

  private static List<String> textsOf(List<Contents> lines) {
    return lines.stream().map(line -> line.text).collect(Collectors.toCollection(ArrayList::new));
  }
}
