package dev.logcensus.benchmarks.bill;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a log in ECS JSON holds, read without logcensus.
 *
 * @param severe the application's WARN and ERROR lines
 * @param causes each logger and root exception for which a trace goes down to the thread's start
 * @param wholeRequests the requests that have their first line and their last
 */
record LogContents(long bytes, long lines, long severe, Set<String> causes, long wholeRequests) {
  private static final Pattern THROWN = Pattern.compile("(?m)^(?:Caused by: )?([\\w.$]+)(?::|$)");

  static LogContents of(Path log) throws IOException {
    long lines = 0;
    long severe = 0;
    Set<String> causes = new HashSet<>();
    Set<String> begun = new HashSet<>();
    long wholeRequests = 0;
    try (BufferedReader in = Files.newBufferedReader(log)) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        JsonObject event = JsonParser.parseString(line).getAsJsonObject();
        String message = event.get("message").getAsString();
        if (message.startsWith("logcensus limit: ")) {
          continue;
        }
        lines++;
        JsonObject origin = event.getAsJsonObject("log");
        severe += origin.get("level").getAsString().matches("WARN|ERROR") ? 1 : 0;
        if (message.startsWith("Asking the bank")) {
          begun.add(event.get("traceId").getAsString());
        } else if (message.contains(" answered ")
            && begun.remove(event.get("traceId").getAsString())) {
          wholeRequests++;
        }
        String trace =
            event.has("error")
                ? event.getAsJsonObject("error").get("stack_trace").getAsString()
                : "";
        if (trace.contains("java.lang.Thread.run(")) {
          List<String> thrown = THROWN.matcher(trace).results().map(it -> it.group(1)).toList();
          causes.add(origin.get("logger").getAsString() + " " + thrown.get(thrown.size() - 1));
        }
      }
    }
    return new LogContents(Files.size(log), lines, severe, causes, wholeRequests);
  }
}
