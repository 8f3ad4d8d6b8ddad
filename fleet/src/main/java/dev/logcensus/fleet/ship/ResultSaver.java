package dev.logcensus.fleet.ship;

import dev.logcensus.fleet.batch.SizeLimits;
import dev.logcensus.fleet.kafka.Topics;
import dev.logcensus.fleet.merge.ServiceResult;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.snapshot.SnapshotFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** Saves the results topic as snapshot files, in a folder for each service. */
public final class ResultSaver {
  private ResultSaver() {}

  /** Returns how many files are new. Those that an earlier call saved stay as they are. */
  public static long save(Settings settings, Path folder) throws IOException {
    AtomicLong saved = new AtomicLong();
    Files.createDirectories(folder);
    Topics.read(
        settings,
        settings.resultsTopic(),
        0,
        record -> {
          ServiceResult result = Topics.result(record);
          Path file =
              Files.createDirectories(folder.resolve(folderOf(result.service())))
                  .resolve(result.millis() + "-" + record.offset() + SnapshotFile.EXTENSION);
          if (!Files.exists(file)) {
            SnapshotFile.write(file, SnapshotCodec.decode(result.snapshot()));
            saved.incrementAndGet();
          }
        });
    return saved.get();
  }

  /**
   * Makes a service's name safe as a folder name. It comes from a log record, and must not traverse
   * paths or hide the folder.
   */
  static String folderOf(String service) {
    return SizeLimits.name(service).replaceAll("[^\\w.-]|^\\.|\\.(?=tmp$)", "_");
  }
}
