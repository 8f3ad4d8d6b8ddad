package dev.logcensus.programs.common;

import dev.logcensus.programs.truth.Recording;
import java.nio.file.Path;

/** The work of one program: start a server on loopback, use it, and stop it. */
public interface Workload {
  /** The line that a program prints when its server has stopped. */
  String DONE = "Workload done";

  /** The system property that makes a program wait for standard input before it exits. */
  String PAUSE = "program.pause";

  /** The system property that names a folder for the program's data. */
  String FOLDER = "program.folder";

  void run(Path folder) throws Exception;

  /** Runs the workload and ends the JVM, since servers leave threads behind. */
  static void runAndExit(Workload workload) {
    try {
      workload.run(Path.of(System.getProperty(FOLDER)));
      String census = System.getProperty(CensusFiles.FOLDER);
      if (census != null) {
        Recording.stop();
        CensusFiles.write(Path.of(census));
      }
      System.out.println(DONE);
      if (Boolean.getBoolean(PAUSE)) {
        System.in.read();
      }
    } catch (Exception | Error e) {
      e.printStackTrace();
      System.exit(1);
    }
    System.exit(0);
  }
}
