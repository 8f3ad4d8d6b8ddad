package dev.logcensus.internal.sketch;

import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/**
 * A uniform sample of the whole requests of the last three to six minutes, for {@link ItemSets}.
 * Each of two generations keeps the 512 requests with the lowest hashes, with up to 32 statements
 * each: 1,024 * 360 bytes, about 370 KB, at most. Once it samples, some 500 requests or more
 * remain, so a share p has a standard error of sqrt(p (1 - p) / 500), 2.2 points at worst. Not
 * thread-safe.
 *
 * <p>Bytes: when the current generation began, the table of ids, and for the previous and current
 * generation its threshold and its requests: hash, a flag for doubtful, positions in the table.
 */
public final class RequestSample {
  /*
   * Results use the lower of the two generations' thresholds, so both periods are sampled at the
   * same rate. A request that spans both is copied forward, and stays whole when the older
   * generation is dropped. A request that appears just after the change, with a hash that the older
   * generation rejected, may have lost its first statements. It is marked doubtful and never
   * reported.
   */

  private static final long GENERATION_MILLIS = 180_000;

  /** A request that pauses for longer across a change of generation may lose its start. */
  private static final long LONGEST_PAUSE_MILLIS = 10_000;

  private static final int MAX_IDS = 2 * RequestGeneration.CAPACITY * SampledRequest.MAX_STATEMENTS;

  private RequestGeneration previous = new RequestGeneration();
  private RequestGeneration current = new RequestGeneration();
  private long startMillis;

  /** Notes that a request logged a statement. */
  public void add(long requestHash, long statementId, long nowMillis) {
    advanceTo(nowMillis);
    if (!current.admits(requestHash)) {
      return;
    }
    SampledRequest known = current.get(requestHash);
    if (known != null) {
      known.add(statementId);
      return;
    }
    var request = new SampledRequest(requestHash);
    request.add(statementId);
    request.doubtful =
        !previous.admits(requestHash) && nowMillis - startMillis < LONGEST_PAUSE_MILLIS;
    SampledRequest start = previous.get(requestHash);
    if (start != null) {
      request.add(start);
    }
    current.add(request);
  }

  /**
   * Merges {@code other} in, however old it is: the result samples both periods. What two instances
   * saw of one request is united.
   */
  public void add(RequestSample other) {
    previous.add(other.previous);
    current.add(other.current);
    startMillis = Math.max(startMillis, other.startMillis);
  }

  /** Forgets what is too old. Adding an event does so too; this is for when none arrive. */
  public void advanceTo(long nowMillis) {
    long age = nowMillis - startMillis;
    // A negative age means that the clock was set back.
    if (age >= GENERATION_MILLIS || age < -GENERATION_MILLIS) {
      previous = age > 0 && age < 2 * GENERATION_MILLIS ? current : new RequestGeneration();
      current = new RequestGeneration();
      startMillis = nowMillis - Math.floorMod(nowMillis, GENERATION_MILLIS);
    }
  }

  /** Returns the statement ids of each sampled request, in arrays that belong to the caller. */
  public List<long[]> transactions() {
    Map<Long, SampledRequest> united = new TreeMap<>();
    requests()
        .filter(request -> previous.admits(request.hash) && current.admits(request.hash))
        .forEach(request -> united.computeIfAbsent(request.hash, SampledRequest::new).add(request));
    return united.values().stream()
        .filter(request -> !request.doubtful)
        .map(SampledRequest::ids)
        .toList();
  }

  /** Replaces every statement id. Ids that become equal count once in a request. */
  public void remap(LongUnaryOperator newId) {
    requests().forEach(request -> request.remap(newId));
  }

  /** Returns every statement id that is held, and so may appear in a transaction now or later. */
  public Set<Long> ids() {
    Set<Long> ids = new HashSet<>();
    requests().flatMapToLong(request -> Arrays.stream(request.ids())).forEach(ids::add);
    return ids;
  }

  public void writeTo(WireOutput out) {
    var table = new LongSet();
    ids().forEach(table::add);
    out.fixed(startMillis);
    table.writeTo(out);
    long[] ids = table.toSortedArray();
    previous.writeTo(out, ids);
    current.writeTo(out, ids);
  }

  public static RequestSample readFrom(WireInput in) throws WireFormatException {
    var sample = new RequestSample();
    sample.startMillis = in.fixed();
    long[] ids = LongSet.readFrom(in, "ids in sampled requests", MAX_IDS).toSortedArray();
    sample.previous = RequestGeneration.readFrom(in, ids);
    sample.current = RequestGeneration.readFrom(in, ids);
    return sample;
  }

  private Stream<SampledRequest> requests() {
    return Stream.concat(previous.requests().stream(), current.requests().stream());
  }
}
