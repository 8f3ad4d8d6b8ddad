package dev.logcensus.agent;

import dev.logcensus.agent.weave.Framework;
import dev.logcensus.agent.weave.Weaver;
import dev.logcensus.internal.jmx.OpenTable;
import java.util.List;
import javax.management.openmbean.TabularData;
import org.weakref.jmx.Managed;

/** The MBean {@code logcensus:type=Agent}: what the agent has instrumented. */
public final class AgentBean {
  static final String DESCRIPTION = "What the agent has instrumented";

  private final Weaver weaver;

  AgentBean(Weaver weaver) {
    this.weaver = weaver;
  }

  @Managed(description = "Each framework, with its classes instrumented and its events seen")
  public TabularData getFrameworks() {
    return new OpenTable<Framework>("Framework", "A logging framework")
        .label("framework", "Its name", Framework::label)
        .figure("classes", "Classes instrumented, in all class loaders", weaver::classes)
        .figure("events", "Events seen, ignored ones too", framework -> framework.seen().sum())
        .of(List.of(Framework.values()));
  }

  @Managed(
      description =
          "The bridges from java.util.logging that were instrumented, so that no event counts twice")
  public String[] getBridges() {
    return weaver.bridges().toArray(String[]::new);
  }
}
