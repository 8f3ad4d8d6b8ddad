package dev.logcensus.fleet;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a process and its descendants listen on, by Linux's own tables. */
final class Listeners {
  /** 127.0.0.1, the same as IPv6 shows it, and ::1. */
  static final Set<String> LOOPBACK =
      Set.of("0100007F", "0000000000000000FFFF00000100007F", "00000000000000000000000001000000");

  private static final String LISTENING = "0A";

  private Listeners() {}

  static List<String> addresses(ProcessHandle process) throws IOException {
    Set<String> sockets = new HashSet<>();
    for (ProcessHandle one : Stream.concat(Stream.of(process), process.descendants()).toList()) {
      for (File descriptor :
          requireNonNullElse(new File("/proc/" + one.pid() + "/fd").listFiles(), new File[0])) {
        try {
          sockets.add(Files.readSymbolicLink(descriptor.toPath()).toString());
        } catch (NoSuchFileException closedMeanwhile) {
          // Then it does not listen.
        }
      }
    }
    List<String> addresses = new ArrayList<>();
    for (Path table :
        Stream.of("tcp", "tcp6")
            .map(Path.of("/proc/net")::resolve)
            .filter(Files::exists)
            .toList()) {
      for (String line : Files.readAllLines(table)) {
        String[] columns = line.strip().split(" +", -1);
        if (columns[3].equals(LISTENING) && sockets.contains("socket:[" + columns[9] + "]")) {
          addresses.add(columns[1].substring(0, columns[1].indexOf(':')));
        }
      }
    }
    return addresses;
  }
}
