package dev.logcensus.internal.jmx;

import dev.logcensus.internal.jmx.NotificationDispatcher.JmxListener;
import java.util.Objects;
import javax.management.ListenerNotFoundException;
import javax.management.MBeanNotificationInfo;
import javax.management.MBeanRegistration;
import javax.management.MBeanServer;
import javax.management.NotificationEmitter;
import javax.management.NotificationFilter;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * Adds notifications to an annotated MBean, which jmxutils does not support. Listeners are dropped
 * when it is unregistered.
 */
final class NotifyingBean extends DescribedBean implements NotificationEmitter, MBeanRegistration {
  private final Notifier notifier;

  NotifyingBean(Object managed, String description, Notifier notifier) {
    super(managed, description, Notifier.info());
    this.notifier = notifier;
  }

  @Override
  public MBeanNotificationInfo[] getNotificationInfo() {
    return getMBeanInfo().getNotifications();
  }

  @Override
  public void addNotificationListener(
      NotificationListener listener,
      @Nullable NotificationFilter filter,
      @Nullable Object handback) {
    notifier.dispatcher().add(new JmxListener(Objects.requireNonNull(listener), filter, handback));
  }

  @Override
  public void removeNotificationListener(NotificationListener listener)
      throws ListenerNotFoundException {
    notifier.dispatcher().remove(held -> held.listener().equals(listener), Integer.MAX_VALUE);
  }

  @Override
  public void removeNotificationListener(
      NotificationListener listener, @Nullable NotificationFilter filter, @Nullable Object handback)
      throws ListenerNotFoundException {
    notifier.dispatcher().remove(new JmxListener(listener, filter, handback)::equals, 1);
  }

  @Override
  public ObjectName preRegister(MBeanServer server, ObjectName name) {
    notifier.sendAs(name);
    return name;
  }

  @Override
  public void postRegister(Boolean done) {}

  @Override
  public void preDeregister() {}

  /** The census may outlive its MBean, and a listener would keep its class loader alive. */
  @Override
  public void postDeregister() {
    notifier.dispatcher().clear();
  }
}
