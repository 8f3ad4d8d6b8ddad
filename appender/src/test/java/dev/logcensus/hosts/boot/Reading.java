package dev.logcensus.hosts.boot;

import javax.management.JMException;

/** Reads the census at once, through another class. */
public final class Reading {
  public static void main(String[] arguments) throws JMException {
    Steps.log();
    System.out.println(Reader.isThere());
  }
}
