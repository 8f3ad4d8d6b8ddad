package dev.logcensus.internal.jmx;

import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import org.weakref.jmx.Managed;

/** The MBean {@code logcensus:type=LogType,name=...}: the totals of one type of the rules. */
public final class LogTypeBean {
  static final String DESCRIPTION = "One type of the rules, and its totals since the start";

  private final Backend backend;
  private final String name;

  LogTypeBean(Backend backend, String name) {
    this.backend = backend;
    this.name = name;
  }

  @Managed(description = "The weight that the rules give each event of this type")
  public long getWeight() {
    LogType type = backend.rules().type(name);
    return type == null ? 0 : type.weight();
  }

  @Managed(description = "Events of this type, exactly")
  public long getEvents() {
    return all().totals().of(name).events();
  }

  @Managed(description = "The bytes that they added to the log")
  public long getBytes() {
    return all().totals().of(name).bytes();
  }

  @Managed(description = "Different statements of this type")
  public long getDistinctStatements() {
    return all().distinctStatements(name);
  }

  private Summary all() {
    return backend.recent(Window.ALL).summary();
  }
}
