package dev.logcensus.internal.base;

/** Writes numbers as hex digits with their leading zeros, as ids and file names have them. */
public final class Hex {
  private Hex() {}

  public static String of(long number) {
    String digits = Long.toHexString(number);
    return "0".repeat(2 * Long.BYTES - digits.length()) + digits;
  }

  public static String ofInt(int number) {
    return of(number).substring(2 * Integer.BYTES);
  }
}
