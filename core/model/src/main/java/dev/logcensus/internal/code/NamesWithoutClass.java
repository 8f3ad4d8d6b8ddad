package dev.logcensus.internal.code;

import java.util.HashSet;
import java.util.Set;

/**
 * Bounds how many logger names are looked up that turn out to name no class. The JDK's class
 * loaders remember each resource that they were asked for until the heap runs short, so a logger
 * for each tenant or job would otherwise fill it.
 *
 * <p>Names are rationed by what comes before their last dot, so that one family of generated names
 * does not use up the share of the others.
 */
final class NamesWithoutClass {
  private static final int FAMILIES = 128;
  private static final int MOST_IN_A_FAMILY = 32;

  private final int[] counts = new int[FAMILIES];
  private final Set<Integer> hashes = new HashSet<>();

  /** A name that was looked up before costs the loaders nothing more. */
  boolean mayLookUp(String name) {
    return counts[familyOf(name)] < MOST_IN_A_FAMILY || hashes.contains(name.hashCode());
  }

  void add(String name) {
    if (hashes.add(name.hashCode())) {
      counts[familyOf(name)]++;
    }
  }

  private static int familyOf(String name) {
    return Math.floorMod(name.substring(0, name.lastIndexOf('.') + 1).hashCode(), FAMILIES);
  }
}
