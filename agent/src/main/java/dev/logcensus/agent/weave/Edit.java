package dev.logcensus.agent.weave;

/**
 * Describes one bytecode change that the agent makes to a logging class.
 *
 * @param member the start of a method's name and descriptor
 */
record Edit(Kind kind, String member) {
  enum Kind {
    /** Adds {@link Advices.Dispatching} to the method, and {@link #LIMITING_EVENT} around that. */
    DISPATCHING,
    /** Adds {@link Advices.LimitingEvent} to the method. */
    LIMITING_EVENT,
    /** Adds {@link Advices.LimitingCall} to the method. */
    LIMITING_CALL,
    /** Adds {@link Advices.LeavingEntry} to the method, and {@link #LIMITING_CALL} around that. */
    ENTERING,
    /** Adds {@link Advices.StartingAgent} to the static method. */
    STARTING_AGENT,
    /** Adds {@link Advices.FillingIn} to the method. */
    FILLING_IN,
    /** Adds {@link Advices.Reconfiguring} to the method. */
    RECONFIGURING,
    /** Adds {@link Advices.Stopping} to the method. */
    STOPPING,
    /** Shows the hook what each call of the method returns, and what it was made of. */
    FORMATTING_CALL,
    /** Lets the hook replace the stream in each call of a layout's {@code encode}. */
    ENCODING_CALL;

    Edit of(String member) {
      return new Edit(this, member);
    }
  }

  boolean isOfCalls() {
    return kind == Kind.FORMATTING_CALL || kind == Kind.ENCODING_CALL;
  }

  boolean matches(String name, String descriptor) {
    return name.concat(descriptor).startsWith(member);
  }
}
