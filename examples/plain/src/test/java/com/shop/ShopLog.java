package com.shop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;

/** A line of the shop's own log file: the truth about the demo, in which the census had no part. */
record ShopLog(Instant time, String trace, String tenant, String user, String message) {
  private static final Pattern LINE =
      Pattern.compile("(?m)^(\\S+) \\w+ \\[(\\w+),(\\w+),(\\w+)] \\S+: (.*)$");

  static List<ShopLog> read(Path file) throws IOException {
    return LINE.matcher(Files.readString(file))
        .results()
        .map(
            it ->
                new ShopLog(
                    Instant.parse(it.group(1)), it.group(2), it.group(3), it.group(4), it.group(5)))
        .toList();
  }

  /** Enough to tell apart the statements of one request. */
  String firstWord() {
    return message.substring(0, message.indexOf(' '));
  }
}
