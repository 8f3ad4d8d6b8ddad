package dev.logcensus.internal.exchange;

import com.google.gson.JsonArray;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What the command line asks of each census of a JVM.
 *
 * @param service one service of a fleet, or empty for the whole census
 */
public record Request(Operation operation, String service, List<String> arguments) {
  /** The command line and a census may be of different releases, so these names never change. */
  public enum Operation {
    /** Gives the error of the rules, the error of their bytesFrom, and whether it counts. */
    STATE,
    /** Of a fleet, gives the number of instances and then the services. Otherwise nothing. */
    FLEET,
    /** Takes a window, and gives its snapshot. */
    SNAPSHOT,
    // The others take and give what the MBean's operation of the same name does.
    EXPLAIN,
    LIMIT,
    UNLIMIT,
    LIMITS,
    TAIL
  }

  /** Returns the folder that every JVM of this machine agrees on, whatever its java.io.tmpdir. */
  public static Path temporaryFolder() {
    return Path.of(File.separatorChar == '/' ? "/tmp" : System.getProperty("java.io.tmpdir"));
  }

  /**
   * Returns the name of the file, in a JVM's temporary folder, that its censuses take requests
   * from. Containers may share that folder and a pid, so it also has the number of the pid's
   * namespace.
   *
   * @param process the JVM's folder in /proc, which need not exist
   */
  public static String fileName(long ownPid, Path process) {
    String namespace;
    try {
      namespace =
          Files.readSymbolicLink(process.resolve("ns/pid")).toString().replaceAll("\\D", "");
    } catch (IOException notLinux) {
      namespace = "0";
    }
    return ".logcensus" + ownPid + "-" + namespace;
  }

  /** Throws a {@link RuntimeException} if the text is no request of this release. */
  public static Request decode(String text) {
    List<String> words = Texts.of(JsonParser.parseString(text));
    return new Request(
        Operation.valueOf(words.get(0)), words.get(1), words.subList(2, words.size()));
  }

  /** Returns one line of JSON. */
  public String encode() {
    JsonArray json = Texts.json(List.of(operation.name(), service));
    json.addAll(Texts.json(arguments));
    return json.toString();
  }

  public String argument(int index) {
    return arguments.get(index);
  }
}
