package dev.logcensus.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The logcensus lines of a page in Prometheus's text format. */
record Scrape(List<String> lines) {
  /** Empty labels are left out, as Prometheus does. */
  record Sample(String name, Map<String, String> labels, double value) {}

  private static final Pattern LABEL = Pattern.compile("(\\w+)=\"((?:[^\"\\\\]|\\\\.)*+)\"");

  static Scrape of(String page) {
    return new Scrape(
        page.lines().filter(line -> line.matches("(?s)(# \\w+ )?logcensus.*")).toList());
  }

  static String get(int port, String path) throws IOException {
    URI uri = URI.create("http://127.0.0.1:" + port + path);
    var connection = uri.toURL().openConnection(Proxy.NO_PROXY);
    connection.setRequestProperty("Accept", "text/plain, application/json");
    try (InputStream in = connection.getInputStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  List<String> comments() {
    return lines.stream().filter(line -> line.startsWith("#")).toList();
  }

  List<Sample> samples() {
    return lines.stream().filter(line -> !line.startsWith("#")).map(Scrape::parse).toList();
  }

  List<Sample> named(String name) {
    return samples().stream().filter(sample -> sample.name.equals(name)).toList();
  }

  /** All but the surge factors, which change by the millisecond. */
  List<Sample> steady() {
    return samples().stream().filter(sample -> !sample.name.endsWith("_surge_factor")).toList();
  }

  private static Sample parse(String line) {
    return new Sample(
        line.split("[{ ]", 2)[0],
        LABEL
            .matcher(line)
            .results()
            .filter(label -> !label.group(2).isEmpty())
            .collect(toMap(label -> label.group(1), label -> label.group(2).translateEscapes())),
        Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)));
  }
}
