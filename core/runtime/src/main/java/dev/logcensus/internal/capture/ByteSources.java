package dev.logcensus.internal.capture;

import dev.logcensus.internal.summary.BytesMeaning;
import dev.logcensus.internal.text.Printable;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Knows where the bytes of events come from: which appenders the rules' {@code bytesFrom} lets
 * count, and whether some bytes are only estimates. No method that a log call uses waits.
 */
public final class ByteSources {
  private record Names(Set<String> measured, Set<String> unmeasured) {}

  /** Empty under the agent, which learns of an appender only when it writes. */
  private final Map<Object, Names> configurations = new WeakHashMap<>();

  // Log calls read these. They are not volatile, because the call's atomic add is fence enough.
  private @Nullable String named;
  private boolean isNamedMeasured;
  private boolean isNamedListed;
  private boolean isNamedMissing;
  private boolean hasNamedWritten;
  private @Nullable String otherWriter;
  private boolean hasMeasured;
  private boolean hasEstimated;

  ByteSources() {}

  /** Lists the appenders of a configuration that write text, by whether they can be measured. */
  public synchronized void list(Object configuration, Set<String> measured, Set<String> others) {
    configurations.put(configuration, new Names(measured, others));
    findNamed();
  }

  public synchronized void forget(Object configuration) {
    configurations.remove(configuration);
    findNamed();
  }

  /** Notes that an appender has written, and returns whether the rules let its bytes count. */
  public boolean takes(@Nullable String appender) {
    String only = named;
    if (only != null && !isNamed(only, appender) && (hasNamedWritten || !isNamedMissing)) {
      return false;
    }
    if (!hasMeasured) {
      hasMeasured = true;
    }
    return true;
  }

  /** Whether the rules name an appender that is measured, so that the others do not matter. */
  public boolean isNamedMeasured() {
    return isNamedMeasured;
  }

  /** Notes that an event may have been written where it could not be measured. */
  public void noteEstimate() {
    if (!hasEstimated) {
      hasEstimated = true;
    }
  }

  /** Returns what the bytes since the last call mean. It is for the summarizer. */
  public BytesMeaning takeMeaning() {
    if (!hasEstimated) {
      return BytesMeaning.WRITTEN;
    }
    if (!hasMeasured) {
      return BytesMeaning.MESSAGE;
    }
    hasEstimated = false;
    return BytesMeaning.MIXED;
  }

  /** Returns what is wrong with the name in the rules, or "" if nothing is known to be. */
  public synchronized String problem() {
    if (otherWriter == null || hasNamedWritten || isNamedListed) {
      return "";
    }
    String consequence =
        isNamedMissing
            ? "writes text, so the largest write counts"
            : "has written text, so events have no bytes";
    return Printable.of(
        "bytesFrom: no appender named '%s' %s. Name one that writes, such as '%s'."
            .formatted(named, consequence, otherWriter));
  }

  synchronized void use(@Nullable String bytesFrom) {
    if (!Objects.equals(named, bytesFrom)) {
      named = bytesFrom;
      hasNamedWritten = false;
      otherWriter = null;
      findNamed();
    }
  }

  private boolean isNamed(String only, @Nullable String appender) {
    boolean isNamed = only.equals(appender);
    if (isNamed && !hasNamedWritten) {
      hasNamedWritten = true;
    } else if (!isNamed && otherWriter == null) {
      otherWriter = String.valueOf(appender);
    }
    return isNamed;
  }

  private void findNamed() {
    String only = named;
    var all = configurations.values();
    isNamedMeasured = only != null && all.stream().anyMatch(names -> names.measured.contains(only));
    isNamedListed =
        isNamedMeasured
            || (only != null && all.stream().anyMatch(names -> names.unmeasured.contains(only)));
    boolean isMissing = !isNamedListed && !all.isEmpty();
    if (isMissing && !isNamedMissing) {
      // What wrote under this name belonged to an earlier configuration.
      hasNamedWritten = false;
    }
    isNamedMissing = isMissing;
  }
}
