package dev.logcensus.cli.attach;

import java.io.IOException;

/** The way by which a JVM takes commands from tools such as jcmd. */
interface AttachChannel {
  /** Returns what a diagnostic command of jcmd prints. */
  String diagnose(String command) throws IOException;

  /** Returns when the agent has run. The exception's message is the JVM's own. */
  void loadAgent(String jar, String options) throws IOException;
}
