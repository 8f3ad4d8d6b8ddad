package dev.logcensus.internal.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.logcensus.internal.wire.WireFormatException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RequestSampleTest {
  private static final long MINUTE = 60_000;

  /** Each request logs {@code id}, and one in four logs the next id too. */
  private static void serve(RequestSample sample, int requests, long id, long now) {
    var random = new SplittableRandom(now);
    for (int i = 0; i < requests; i++) {
      long request = random.nextLong();
      sample.add(request, id, now);
      sample.add(request, id + (i % 4 == 0 ? 1 : 0), now);
    }
  }

  private static void assertShare(RequestSample sample, long id, double truth) {
    List<long[]> all = sample.transactions();
    double holders = all.stream().filter(ids -> Arrays.binarySearch(ids, id) >= 0).count();
    assertThat(holders / all.size())
        .isCloseTo(truth, within(4 * Math.sqrt(truth * (1 - truth) / all.size())));
  }

  @Test
  void keepsEverythingWhileSmallAndFollowsFoldedIds() {
    var sample = new RequestSample();
    sample.add(0, 5, 0);
    sample.add(0, 0, 1);
    sample.add(0, 5, 2);
    sample.add(Long.MAX_VALUE, 6, 3);
    assertThat(sample.transactions()).containsExactly(new long[] {0, 5}, new long[] {6});
    sample.remap(id -> id < 6 ? 9 : id);
    assertThat(sample.transactions()).containsExactly(new long[] {9}, new long[] {6});
    assertThat(sample.ids()).containsExactlyInAnyOrder(6L, 9L);
  }

  @Test
  void busyAndQuietMinutesAreSampledAtOneRate() {
    var sample = new RequestSample();
    serve(sample, 45_000, 10, MINUTE);
    serve(sample, 5000, 20, 4 * MINUTE);
    assertThat(sample.transactions()).hasSizeBetween(512, 1024);
    assertShare(sample, 11, 0.9 / 4);
    assertShare(sample, 20, 0.1);
  }

  @Test
  void requestsStayWholeAcrossGenerationsAsTrafficFalls() {
    var sample = new RequestSample();
    var random = new SplittableRandom(1);
    long[] open = {};
    for (long now = 0; now < 15 * MINUTE; now += 5000) {
      long[] started = random.longs(now < 6 * MINUTE ? 300 : 10).toArray();
      for (long request : open) {
        sample.add(request, 2, now);
      }
      for (long request : started) {
        sample.add(request, 1, now);
      }
      open = started;
      assertThat(sample.transactions()).isNotEmpty().allMatch(ids -> ids[0] == 1);
    }
  }

  @Test
  void anIncidentShowsAfterAWeekAndIsForgottenInTurn() {
    var sample = new RequestSample();
    long week = 7 * 24 * 60 * MINUTE;
    for (long now = 0; now < week; now += now < week - 10 * MINUTE ? 10 * MINUTE : MINUTE) {
      serve(sample, now < week - 10 * MINUTE ? 20 : 1000, 10, now);
    }
    serve(sample, 1000, 20, week + MINUTE);
    assertShare(sample, 20, 0.25);
    sample.advanceTo(week + 7 * MINUTE);
    assertThat(sample.ids()).isEmpty();
  }

  @Test
  void keepsRotatingWhenTheClockIsSetBack() {
    var sample = new RequestSample();
    sample.add(1, 1, 600 * MINUTE);
    sample.add(2, 2, 0);
    sample.add(3, 3, 7 * MINUTE);
    assertThat(sample.ids()).containsExactly(3L);
  }

  @Test
  void aRequestSeenOnTwoInstancesIsUnited() {
    var front = new RequestSample();
    var back = new RequestSample();
    var both = new RequestSample();
    long[] requests = new SplittableRandom(2).longs(5000).toArray();
    for (int i = 0; i < requests.length; i++) {
      front.add(requests[i], 1, 0);
      both.add(requests[i], 1, 0);
      if (i % 3 == 0) {
        back.add(requests[i], 2, 0);
        both.add(requests[i], 2, 0);
      }
    }
    var merged = new RequestSample();
    merged.add(back);
    merged.add(front);
    merged.add(merged);
    back.remap(id -> 7);
    assertThat(StoredBytes.of(merged::writeTo)).isEqualTo(StoredBytes.of(both::writeTo));
    assertShare(merged, 2, 1 / 3.0);
  }

  @Test
  void anOverfullRequestFavoursNoStatement() {
    var sample = new RequestSample();
    var random = new SplittableRandom(3);
    long[] ids = random.longs(64).toArray();
    for (long request : random.longs(500).toArray()) {
      Arrays.stream(ids).forEach(id -> sample.add(request, id, 0));
    }
    assertThat(sample.transactions()).allMatch(kept -> kept.length == 32);
    assertShare(sample, ids[0], 0.5);
    assertShare(sample, ids[63], 0.5);
  }

  @Test
  void survivesStorageAndDamage() throws WireFormatException {
    for (int requests : new int[] {0, 3, 700}) {
      var sample = new RequestSample();
      serve(sample, requests, 10, MINUTE);
      serve(sample, requests, -20, 3 * MINUTE);
      RequestSample copy = StoredBytes.reread(sample::writeTo, RequestSample::readFrom);
      assertThat(copy.transactions().toArray()).isEqualTo(sample.transactions().toArray());
      byte[] bytes = StoredBytes.of(sample::writeTo);
      assertThat(StoredBytes.of(copy::writeTo)).isEqualTo(bytes);
      StoredBytes.assertSurvivesDamage(bytes, 50, RequestSample::readFrom, copy::add);
    }
  }
}
