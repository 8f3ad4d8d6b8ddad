package dev.logcensus.cli.layout;

import java.util.ArrayList;
import java.util.List;

/** Finds the layouts of a sample. A log may mix several, as a container's output often does. */
final class LayoutDetection {
  private static final int MOST_INFERRED = 8;

  private final List<Layout> layouts = new ArrayList<>();
  private final List<String> rest;
  private final int size;

  private LayoutDetection(List<String> sample) {
    rest = LineSampler.candidates(sample);
    size = rest.size();
  }

  /** Returns {@code known}, and then the layouts of the lines that those do not fit. */
  static List<Layout> detect(List<String> sample, List<Layout> known) {
    LayoutDetection detection = new LayoutDetection(sample);
    known.forEach(detection::adopt);
    if (known.isEmpty() && sample.stream().limit(2).anyMatch(line -> line.equals("{"))) {
      detection.adopt(new JsonLayout(List.of(), true));
    }
    if (detection.rest.stream().anyMatch(line -> line.startsWith("{"))) {
      detection.consider(new JsonLayout(detection.rest, false));
    }
    detection.consider(new AccessLayout());
    if (detection.rest.stream().anyMatch(line -> line.matches("(?s)[\\w.@-]+=.*"))) {
      detection.consider(new LogfmtLayout());
    }
    RegexLayout.known().forEach(detection::consider);
    detection.inferHeaders();
    return detection.layouts;
  }

  /** A few lines are enough if they have times. Without, they may be payloads in a text log. */
  private void consider(Layout layout) {
    int fitting = 0;
    int timed = 0;
    for (String line : rest) {
      LineFields fields = layout.read(line);
      if (fields != null) {
        fitting++;
        boolean hasTime = fields.time != null || (fields.isIncomplete && fields.logger != null);
        timed += hasTime && fields.reading != Reading.MESSAGE_UNREAD ? 1 : 0;
      }
    }
    if (fitting * 2 > size || timed > 1 || timed * 10 > size) {
      adopt(layout);
    }
  }

  private void inferHeaders() {
    for (int round = 0; round < MOST_INFERRED && !rest.isEmpty(); round++) {
      int before = rest.size();
      Layout layout = HeaderInference.infer(rest, !layouts.isEmpty());
      if (layout == null) {
        return;
      }
      adopt(layout);
      if (rest.size() == before) {
        layouts.remove(layouts.size() - 1);
        return;
      }
    }
  }

  private void adopt(Layout layout) {
    layouts.add(layout);
    rest.removeIf(line -> layout.read(line) != null);
  }
}
