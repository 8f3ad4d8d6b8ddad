package dev.logcensus.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes a {@link FullReport} as one self-contained HTML file. Log text appears only in the
 * embedded JSON, where every "&lt;" is escaped.
 */
public final class HtmlPage {
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");
  private static final List<String> SCRIPTS =
      List.of(
          "format",
          "dom",
          "address",
          "overview",
          "volume",
          "changes",
          "details",
          "advice",
          "statements",
          "groups",
          "main");

  private HtmlPage() {}

  public static String of(FullReport full) {
    String style = resource("page.css");
    String script =
        SCRIPTS.stream()
            .map(name -> resource(name + ".js"))
            .collect(joining("\n", "\"use strict\";\n", ""));
    Map<String, String> slots =
        Map.of(
            "style", style,
            "styleHash", hash(style),
            "script", script,
            "scriptHash", hash(script),
            "data", PageData.of(full).toString().replace("<", "\\u003c"));
    return SLOT.matcher(resource("page.html"))
        .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(slots.get(slot.group(1)))));
  }

  /**
   * Reads a resource with the line ends that a browser hashes, however the file was checked out.
   */
  private static String resource(String name) {
    try (InputStream in = requireNonNull(HtmlPage.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the hash by which the Content-Security-Policy allows an inline script or style. */
  private static String hash(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return "sha256-" + Base64.getEncoder().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
