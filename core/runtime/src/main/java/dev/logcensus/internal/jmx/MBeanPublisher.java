package dev.logcensus.internal.jmx;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.metrics.Metrics;
import dev.logcensus.internal.metrics.Series;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.summary.Window;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.management.InstanceAlreadyExistsException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Registers one census's MBeans, and keeps those of the types in step with the rules. */
public final class MBeanPublisher implements AutoCloseable {
  private final MBeanServer server;
  private final Backend backend;
  private final String serviceKey;
  private final List<ObjectName> fixed = new ArrayList<>();
  private final Map<String, ObjectName> byType = new HashMap<>();

  /** Empty, or the key that tells our names from those of another census in this server. */
  private String suffix = "";

  private @Nullable Rules published;

  private MBeanPublisher(MBeanServer server, Backend backend, String serviceKey) {
    this.serviceKey = serviceKey;
    this.server = server;
    this.backend = backend;
  }

  /**
   * Publishes a JVM's census. If the usual names are taken, as by another web application, ours get
   * the key {@code copy=2}.
   */
  public static MBeanPublisher publish(MBeanServer server, Backend backend) {
    return publish(
        new MBeanPublisher(server, backend, ""), new Metrics(backend, Ticker.SYSTEM)::samples);
  }

  /**
   * Publishes a fleet's total under the usual names. The metrics of its services already add up to
   * it, so it exports only those that it is given.
   */
  public static MBeanPublisher publishSum(
      MBeanServer server, Backend backend, Supplier<Map<Series, Double>> samples) {
    return publish(new MBeanPublisher(server, backend, ""), samples);
  }

  /** Publishes one service's share of a fleet's census, with the extra key {@code service}. */
  public static MBeanPublisher publishService(MBeanServer server, Backend backend, String service) {
    return publish(
        new MBeanPublisher(server, backend, ",service=" + quotedIfNeeded(service)),
        new Metrics(backend, Ticker.SYSTEM)::samples);
  }

  private static MBeanPublisher publish(
      MBeanPublisher publisher, Supplier<Map<Series, Double>> samples) {
    try {
      publisher.registerAll(samples);
    } catch (JMException | RuntimeException | Error e) {
      publisher.close();
      throw new IllegalStateException("cannot register the MBeans: " + e, e);
    }
    return publisher;
  }

  /** Adds {@code logcensus:type=...} for an object with jmxutils annotations. */
  public synchronized void add(String type, Object managed, String description) {
    try {
      fixed.add(register("type=" + type, new DescribedBean(managed, description)));
    } catch (JMException e) {
      throw new IllegalStateException("cannot register the MBean " + type, e);
    }
  }

  /** Registers the types that the rules have gained, and unregisters those that they have lost. */
  @SuppressWarnings("ReferenceEquality") // changed rules are a new instance
  public synchronized void followRules() {
    Rules rules = backend.rules();
    if (rules == published || fixed.isEmpty()) {
      return;
    }
    published = rules;
    List<String> names =
        rules.types().stream().filter(type -> !type.ignored()).map(LogType::name).toList();
    try {
      for (String name : List.copyOf(byType.keySet())) {
        if (!names.contains(name)) {
          unregister(byType.remove(name));
        }
      }
      for (String name : names) {
        if (!byType.containsKey(name)) {
          Object bean = new DescribedBean(new LogTypeBean(backend, name), LogTypeBean.DESCRIPTION);
          byType.put(name, register("type=LogType,name=" + quotedIfNeeded(name), bean));
        }
      }
    } catch (JMException e) {
      throw new IllegalStateException("cannot register the MBeans of the types", e);
    }
  }

  @Override
  public synchronized void close() {
    byType.values().forEach(this::unregister);
    byType.clear();
    // Another census takes our other names once type=Census is free, so that one goes last.
    while (!fixed.isEmpty()) {
      unregister(fixed.remove(fixed.size() - 1));
    }
  }

  private synchronized void registerAll(Supplier<Map<Series, Double>> samples) throws JMException {
    Object census =
        new NotifyingBean(new CensusBean(backend), CensusBean.DESCRIPTION, backend.notifier());
    Map<Window, Object> tops = new EnumMap<>(Window.class);
    for (Window window : Window.EACH) {
      tops.put(window, new DescribedBean(new TopBean(backend, window), TopBean.DESCRIPTION));
    }
    for (int copy = 2; fixed.isEmpty(); copy++) {
      try {
        fixed.add(register("type=Census", census));
      } catch (InstanceAlreadyExistsException taken) {
        suffix = ",copy=" + copy;
      }
    }
    for (Map.Entry<Window, Object> top : tops.entrySet()) {
      fixed.add(register("type=Top,window=" + top.getKey().label(), top.getValue()));
    }
    add("Metrics", new MetricsBean(samples), MetricsBean.DESCRIPTION);
    followRules();
  }

  private ObjectName register(String keys, Object bean) throws JMException {
    return server
        .registerMBean(bean, new ObjectName("logcensus:" + keys + suffix + serviceKey))
        .getObjectName();
  }

  private void unregister(@Nullable ObjectName name) {
    try {
      server.unregisterMBean(name);
    } catch (InstanceNotFoundException alreadyGone) {
      // A container that cleans up after its applications has already removed it.
    } catch (JMException e) {
      throw new IllegalStateException("cannot unregister " + name, e);
    }
  }

  private static String quotedIfNeeded(String value) {
    return value.chars().anyMatch(c -> ",=:\"*?\\".indexOf(c) >= 0)
        ? ObjectName.quote(value)
        : value;
  }
}
