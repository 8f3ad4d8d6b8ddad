package dev.logcensus.cli.attach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.logcensus.cli.console.CallTimeout;
import dev.logcensus.cli.console.CommandFailure;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Speaks HotSpot's attach protocol on Linux: a JVM that gets SIGQUIT and finds a trigger file opens
 * a Unix socket in its /tmp. The JDK's module for this is missing from a JRE, and JDK 17's looks in
 * the wrong /tmp from a debug container.
 */
record AttachSocket(Path socket) implements AttachChannel {
  private static final String LISTENER_THREAD = "Attach Listener";
  private static final int LONGEST_ARGUMENT = 1024;
  private static final int LONGEST_ANSWER = 16 << 20;

  /** Returns the JVM's socket, and has the JVM open it if need be. */
  static AttachSocket open(LocalProcess jvm, CallTimeout timeout) throws IOException {
    Path socket = new ProcessFiles(jvm).tmp().resolve(".java_pid" + jvm.ownPid());
    AttachSocket channel = new AttachSocket(socket);
    boolean isListening = isListening(jvm, socket);
    if (isListening && channel.leadsTo(jvm, timeout)) {
      return channel;
    }
    SignalCheck.requireSafeToSignal(jvm);
    if (isListening) {
      // A JVM opens its socket again only if the file is gone.
      Files.deleteIfExists(socket);
    }
    startListener(jvm, socket, timeout);
    return channel;
  }

  @Override
  public String diagnose(String command) throws IOException {
    return send("jcmd", command, "", "");
  }

  @Override
  public void loadAgent(String jar, String options) throws IOException {
    String answer = send("load", "instrument", "false", jar + "=" + options).strip();
    if (!answer.equals("return code: 0")) {
      throw new IOException(answer);
    }
  }

  /**
   * Two containers may share /tmp, and their JVMs have the same pid and so the same socket name.
   * The address of a process's stack, which Linux chooses at random, tells them apart.
   */
  private boolean leadsTo(LocalProcess jvm, CallTimeout timeout) {
    String stack =
        jvm.read("maps").lines().filter(line -> line.endsWith("[stack]")).findFirst().orElse("");
    return timeout.await(
        "JVM " + jvm.pid(),
        () -> {
          try {
            return stack.isEmpty() || diagnose("VM.dynlibs").contains(stack);
          } catch (ConnectException itsJvmHasEnded) {
            return false;
          }
        },
        thrown -> SharedFile.unusableFolder(jvm, CommandFailure.reason(thrown)));
  }

  /** Without that thread, the socket is of a JVM that had the same pid, or has it elsewhere. */
  private static boolean isListening(LocalProcess jvm, Path socket) {
    return Files.exists(socket, NOFOLLOW_LINKS) && jvm.threadNames().contains(LISTENER_THREAD);
  }

  /**
   * A second signal would print a thread dump. So only the command that places the trigger sends
   * one, and the trigger stays until the JVM has acted on it.
   */
  private static void startListener(LocalProcess jvm, Path socket, CallTimeout timeout)
      throws IOException {
    Path name = socket.resolveSibling(".attach_pid" + jvm.ownPid());
    Object foreignSocket = SharedFile.identity(socket);
    if (System.currentTimeMillis() - name.toFile().lastModified() > timeout.limit().toMillis()) {
      Files.deleteIfExists(name);
    }
    try (SharedFile trigger = SharedFile.create(jvm, InputStream.nullInputStream())) {
      if (trigger.rename(name.getFileName().toString())) {
        if (isListening(jvm, socket)) {
          return;
        }
        signal(jvm);
        trigger.keep();
      }
    }
    // A socket that was there before is the JVM's own only if another command has just seen it
    // open.
    boolean hasOpened =
        CallTimeout.poll(
            timeout.limit(),
            () -> {
              boolean isNew = !Objects.equals(foreignSocket, SharedFile.identity(socket));
              return !jvm.isAlive() || (isListening(jvm, socket) && (isNew || !Files.exists(name)));
            });
    if (!hasOpened) {
      throw CommandFailure.input(
          "JVM %s did not open its attach socket in time. If it is paused or overloaded, --timeout waits longer. If it has printed a thread dump, its launcher or runtime forbids attaching: %s"
              .formatted(jvm.pid(), SignalCheck.WITHOUT_ATTACH));
    }
    Files.deleteIfExists(name);
  }

  /** Java itself can only send the signals that end a process. */
  private static void signal(LocalProcess jvm) {
    String problem;
    try {
      Process kill =
          new ProcessBuilder("sh", "-c", "kill -QUIT " + jvm.pid())
              .redirectErrorStream(true)
              .start();
      String said = new String(kill.getInputStream().readAllBytes(), UTF_8).strip();
      if (kill.onExit().join().exitValue() == 0) {
        return;
      }
      problem = said + ". " + AccessCheck.asItsUser(jvm);
    } catch (IOException e) {
      problem =
          "that takes sh, which cannot be run here. Use a debug container that has it, or "
              + SignalCheck.WITHOUT_ATTACH;
    }
    throw CommandFailure.input(
        "cannot send the attach signal to JVM %s: %s".formatted(jvm.pid(), problem));
  }

  /**
   * Sends the protocol's version, a command and three arguments. The answer begins with a status.
   */
  private String send(String... words) throws IOException {
    if (Stream.of(words).anyMatch(word -> word.getBytes(UTF_8).length > LONGEST_ARGUMENT)) {
      throw new IOException(
          "a JVM takes at most " + LONGEST_ARGUMENT + " bytes of options, so use a shorter path");
    }
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      Channels.newOutputStream(channel)
          .write(("1\0" + String.join("\0", words) + "\0").getBytes(UTF_8));
      String answer =
          new String(Channels.newInputStream(channel).readNBytes(LONGEST_ANSWER), UTF_8);
      String text = answer.substring(answer.indexOf('\n') + 1);
      if (!answer.startsWith("0\n")) {
        throw new IOException(text.isBlank() ? "it closed the connection" : text.strip());
      }
      return text;
    }
  }
}
