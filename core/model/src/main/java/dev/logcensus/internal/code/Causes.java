package dev.logcensus.internal.code;

import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the frame that best names the fault behind an exception. It goes by names alone, so a
 * live exception and its stack trace in a log file give the same cause, in every run.
 */
public final class Causes {
  /** Only this many frames of each throwable are read. */
  public static final int MAX_FRAMES = 48;

  /** How many libraries' frames may lie above the service's own code for that to be chosen. */
  private static final int NEAR = 12;

  /** Code that throws on behalf of its caller, or that was generated and has no source. */
  private static final Pattern HELPER_CLASS =
      Pattern.compile(
          "(?:.*[.$])?(?:Preconditions?|Assert|Asserts|Assertions|Validate|Verify|Checks?|Require"
              + "|Args|Throwables|Exceptions|\\w*(?:Exception|Error)(?:Utils?|Factory|Helper)?)\\$?"
              + "|.*(?:\\$\\$Lambda|CGLIB\\$\\$|ByGuice\\$\\$|\\$Proxy\\d|\\$HibernateProxy|\\$ByteBuddy\\$"
              + "|\\$MockitoMock\\$|_\\$\\$_j|_ClientProxy|_Subclass|\\$quarkusrestinvoker|_\\$bundle).*");

  private static final Pattern HELPER_METHOD =
      Pattern.compile(
          "(?:check|require|assert|ensure)(?:NotNull|NonNull|Argument|State|True|False|That)"
              + "|require|sneakyThrow|rethrow|(?:throw|new|create)\\w*(?:Exception|Error)|access\\$\\d+");

  private static final Pattern PLATFORM =
      Pattern.compile(
          "(?:javax?|jdk|sun|com\\.sun\\.proxy|scala|kotlinx?|groovy|org\\.codehaus\\.groovy)\\..*");

  /** The homes of widely used libraries. Whatever is not here may be the service's own. */
  private static final Pattern LIBRARY =
      Pattern.compile(
          "(?:jakarta|akka|feign|okhttp3|okio|reactor|retrofit2|oracle|redis\\.clients|ch\\.qos"
              + "|software\\.amazon|net\\.(?:bytebuddy|sf)"
              + "|com\\.(?:amazonaws|azure|datastax|fasterxml|github\\.benmanes|google|ibm|microsoft"
              + "|mongodb|mysql|netflix|rabbitmq|squareup|sun|typesafe|zaxxer)"
              + "|io\\.(?:dropwizard|github\\.resilience4j|grpc|ktor|lettuce|micrometer|micronaut|netty"
              + "|opentelemetry|quarkus|r2dbc|reactivex|smallrye|undertow|vertx)"
              + "|org\\.(?:apache|aspectj|bson|eclipse|elasticsearch|glassfish|h2|hibernate|jboss|jooq"
              + "|json|mariadb|mybatis|postgresql|redisson|slf4j|springframework|sqlite|xnio|yaml))\\..*");

  private Causes() {}

  /**
   * One throwable of a chain.
   *
   * @param frames from the top. Those that a printed trace leaves out as "... 12 more" may be
   *     missing, since they are the enclosing throwable's too.
   */
  public record Thrown(String className, List<StackTraceElement> frames) {}

  /**
   * Returns the root cause's class, at the service's own code if that is near the top of its
   * frames, and otherwise at the first frame that is neither the platform's nor a helper's. If the
   * root cause has no such frame, the throwables around it are asked in turn.
   *
   * @param chain the logged throwable, then its cause, and so on; not empty
   */
  public static Cause choose(List<Thrown> chain) {
    String exception = GeneratedNames.className(chain.get(chain.size() - 1).className());
    for (int i = chain.size() - 1; i >= 0; i--) {
      StackTraceElement frame = bestOf(chain.get(i).frames());
      if (frame != null) {
        Cause cause = Cause.of(exception, CodeLocation.of(frame));
        return isOwn(frame) ? cause : cause.under(firstOwn(chain));
      }
    }
    return Cause.of(exception, null);
  }

  private static @Nullable StackTraceElement bestOf(List<StackTraceElement> frames) {
    List<StackTraceElement> telling =
        frames.stream().limit(MAX_FRAMES).filter(Causes::isTelling).limit(NEAR + 1).toList();
    return telling.stream()
        .filter(Causes::isOwn)
        .findFirst()
        .orElse(telling.isEmpty() ? null : telling.get(0));
  }

  /** Begins with the outermost throwable, whose frames a printed trace never leaves out. */
  private static @Nullable CodeLocation firstOwn(List<Thrown> chain) {
    return chain.stream()
        .flatMap(thrown -> thrown.frames().stream().limit(MAX_FRAMES))
        .filter(frame -> isTelling(frame) && isOwn(frame))
        .findFirst()
        .map(CodeLocation::of)
        .orElse(null);
  }

  private static boolean isOwn(StackTraceElement frame) {
    return !LIBRARY.matcher(frame.getClassName()).matches();
  }

  private static boolean isTelling(StackTraceElement frame) {
    return !PLATFORM.matcher(frame.getClassName()).matches()
        && !HELPER_CLASS.matcher(frame.getClassName()).matches()
        && !HELPER_METHOD.matcher(frame.getMethodName()).matches();
  }
}
