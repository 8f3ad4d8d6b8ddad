package dev.logcensus.internal.sketch;

import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.Arrays;
import java.util.Collection;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Holds the requests with the lowest hashes in one period of a {@link RequestSample}. */
final class RequestGeneration {
  static final int CAPACITY = 512;

  private final TreeMap<Long, SampledRequest> requests = new TreeMap<>();
  private long threshold = Long.MAX_VALUE;

  /** Whether this hash is low enough. Once false it stays false, so no request is kept in part. */
  boolean admits(long hash) {
    return hash <= threshold;
  }

  @Nullable SampledRequest get(long hash) {
    return requests.get(hash);
  }

  Collection<SampledRequest> requests() {
    return requests.values();
  }

  /** Adds a copy of the request, or unites it with the one of the same hash. */
  void add(SampledRequest request) {
    if (admits(request.hash)) {
      SampledRequest held = requests.get(request.hash);
      held = held == null ? new SampledRequest(request.hash) : held;
      held.add(request);
      // This comes last, so that an Error cannot leave an empty request in the map.
      requests.put(request.hash, held);
      if (requests.size() > CAPACITY) {
        lowerThreshold(requests.lastKey() - 1);
      }
    }
  }

  void add(RequestGeneration other) {
    lowerThreshold(other.threshold);
    other.requests().forEach(this::add);
  }

  /**
   * Writes the requests, each statement as its position in {@code ids}, which must be sorted and
   * hold every id in use.
   */
  void writeTo(WireOutput out, long[] ids) {
    out.fixed(threshold);
    out.number(requests.size());
    for (SampledRequest request : requests()) {
      long[] own = request.ids();
      out.fixed(request.hash);
      out.flag(request.doubtful);
      out.number(own.length);
      int previous = -1;
      for (long id : own) {
        int position = Arrays.binarySearch(ids, id);
        GapEncoding.writePosition(out, previous, position);
        previous = position;
      }
    }
  }

  static RequestGeneration readFrom(WireInput in, long[] ids) throws WireFormatException {
    var generation = new RequestGeneration();
    generation.threshold = in.fixed();
    for (int left = in.count("sampled requests", CAPACITY); left > 0; left--) {
      SampledRequest request = readRequest(in, ids);
      if (!generation.admits(request.hash)) {
        throw new WireFormatException("a sampled request lies above the sample's threshold");
      }
      if (generation.requests.put(request.hash, request) != null) {
        throw new WireFormatException("a sampled request is listed twice");
      }
    }
    return generation;
  }

  private static SampledRequest readRequest(WireInput in, long[] ids) throws WireFormatException {
    var request = new SampledRequest(in.fixed());
    request.doubtful = in.flag();
    int statements = in.count("statements in a request", SampledRequest.MAX_STATEMENTS);
    if (statements == 0) {
      throw new WireFormatException("a sampled request has no statements");
    }
    int position = -1;
    for (int i = 0; i < statements; i++) {
      position = GapEncoding.readPosition(in, position, ids.length);
      request.add(ids[position]);
    }
    return request;
  }

  private void lowerThreshold(long highest) {
    threshold = Math.min(threshold, highest);
    requests.tailMap(threshold, false).clear();
  }
}
