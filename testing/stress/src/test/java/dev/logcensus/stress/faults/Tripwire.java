package dev.logcensus.stress.faults;

import java.util.ArrayList;
import java.util.List;

/** Called by rewritten code at each place that can run out of stack or heap. For one thread. */
public final class Tripwire {
  static final List<String> PLACES = new ArrayList<>();

  private static int[] visits = new int[1 << 15];
  private static boolean armed;
  private static int place = -1;
  private static int visit;
  private static boolean tripped;

  private Tripwire() {}

  public static void pass(int here) {
    if (armed && ++visits[here] == visit && here == place) {
      tripped = true;
      throw visit % 2 == 0 ? new StackOverflowError() : new OutOfMemoryError();
    }
  }

  /** Sets up one Error, at that visit of that place. Visits count while armed. */
  static void set(int atPlace, int atVisit) {
    visits = new int[visits.length];
    place = atPlace;
    visit = atVisit;
    tripped = false;
  }

  public static void arm(boolean on) {
    armed = on;
  }

  public static boolean hasTripped() {
    return tripped;
  }

  static int[] visits() {
    return visits;
  }
}
