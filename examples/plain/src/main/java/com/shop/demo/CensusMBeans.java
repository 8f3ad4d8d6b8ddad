package com.shop.demo;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import javax.management.JMException;
import javax.management.ObjectName;

/** Asks the MBeans for what the Java API does not cover, as JConsole would. */
final class CensusMBeans {
  private CensusMBeans() {}

  /** Calls an operation of {@code logcensus:type=Census} whose arguments are all strings. */
  static String invoke(String operation, String... arguments) throws JMException {
    String[] signature = new String[arguments.length];
    Arrays.fill(signature, String.class.getName());
    return (String)
        ManagementFactory.getPlatformMBeanServer()
            .invoke(new ObjectName("logcensus:type=Census"), operation, arguments, signature);
  }

  /** Returns the weight that the rules in force give each event of this type. */
  static long weightOf(String type) throws JMException {
    return (Long)
        ManagementFactory.getPlatformMBeanServer()
            .getAttribute(new ObjectName("logcensus:type=LogType,name=" + type), "Weight");
  }
}
