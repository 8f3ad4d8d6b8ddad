package dev.logcensus.benchmarks.agent;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.namedOneOf;
import static net.bytebuddy.matcher.ElementMatchers.none;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import java.lang.instrument.Instrumentation;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/**
 * A minimal Byte Buddy agent that hooks the five frameworks and counts nothing. {@link
 * StartupDelay} compares our agent with it.
 */
public final class StockAgent {
  static final String PROOF = "stock.advised";

  private StockAgent() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    new AgentBuilder.Default()
        .disableClassFormatChanges()
        .with(AgentBuilder.RedefinitionStrategy.RETRANSFORMATION)
        .ignore(none())
        .type(
            namedOneOf(
                "ch.qos.logback.classic.Logger",
                "org.apache.logging.log4j.core.config.LoggerConfig",
                "org.apache.logging.log4j.core.async.RingBufferLogEvent",
                "java.util.logging.Logger",
                "org.apache.log4j.Category",
                "org.jboss.logmanager.Logger"))
        .transform(
            (builder, type, loader, module, domain) ->
                builder.visit(
                    Advice.to(StockAgent.class)
                        .on(
                            namedOneOf("callAppenders", "setValues", "logRaw")
                                .or(named("log").and(takesArguments(1))))))
        .installOn(instrumentation);
  }

  /** Inlined into the hooked methods. */
  @Advice.OnMethodEnter
  public static void enter() {
    System.setProperty(PROOF, "active");
  }
}
