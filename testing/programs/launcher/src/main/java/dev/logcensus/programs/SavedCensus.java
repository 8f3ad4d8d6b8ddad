package dev.logcensus.programs;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.logcensus.programs.common.CensusFiles;
import dev.logcensus.testkit.CensusProbe;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;

/**
 * The results that a test program's census saved at the end of its workload; see {@link
 * CensusFiles}.
 */
public record SavedCensus(JsonObject report, Properties health, Path folder) {
  public static SavedCensus read(Path folder) throws IOException {
    Properties health = new Properties();
    try (Reader in = Files.newBufferedReader(folder.resolve(CensusFiles.HEALTH))) {
      health.load(in);
    }
    String report = Files.readString(folder.resolve(CensusFiles.REPORT));
    return new SavedCensus(JsonParser.parseString(report).getAsJsonObject(), health, folder);
  }

  public Path snapshot() {
    return folder.resolve(CensusFiles.SNAPSHOT);
  }

  public List<String> series() throws IOException {
    return Files.readAllLines(folder.resolve(CensusFiles.SERIES));
  }

  /** With the most bytes first. */
  public List<JsonObject> rows() {
    return CensusProbe.rows(report);
  }

  public static Score.ReportedRow forScore(JsonObject row) {
    JsonElement exception = row.get("exception");
    return new Score.ReportedRow(
        new Score.RowGroup(
            row.get("logger").getAsString(),
            row.get("level").getAsString(),
            exception.isJsonNull() ? null : exception.getAsString()),
        row.get("template").getAsString(),
        row.get("origin").getAsString().equals("text"),
        row.get("events").getAsLong(),
        row.getAsJsonArray("sources").asList().stream()
            .map(source -> TrueSites.name(source.getAsJsonObject().get("at").getAsString()))
            .toList());
  }
}
