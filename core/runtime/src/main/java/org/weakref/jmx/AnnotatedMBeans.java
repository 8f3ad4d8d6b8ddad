package org.weakref.jmx;

import javax.management.DynamicMBean;

/**
 * Builds an MBean from jmxutils's annotations. It is in that library's package to reach the builder
 * directly. The public route, MBeanExporter, only registers MBeans and never returns one, and it
 * would bring 1.2 MB of bundled Guava into the jars.
 */
public final class AnnotatedMBeans {
  private AnnotatedMBeans() {}

  public static DynamicMBean of(Object annotated) {
    return MBeanBuilder.from(annotated).build();
  }
}
