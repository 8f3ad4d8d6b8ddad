package dev.logcensus.internal.jmx;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.InvalidAttributeValueException;
import javax.management.MBeanException;
import javax.management.MBeanInfo;
import javax.management.MBeanNotificationInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.ReflectionException;
import org.weakref.jmx.AnnotatedMBeans;

/**
 * Wraps the MBean that jmxutils makes of an object, to add the descriptions that jmxutils cannot
 * express.
 */
class DescribedBean implements DynamicMBean {
  private static final Map<String, String> PARAMETERS =
      Map.ofEntries(
          Map.entry("window", "1m, 5m, 1h or all"),
          Map.entry("by", "weight, events, bytes or surge"),
          Map.entry("limit", "The most rows to list"),
          Map.entry("support", "A share of the total weight, such as 0.05"),
          Map.entry("id", "A statement's id, or enough of its first digits"),
          Map.entry("logger", "A logger's name"),
          Map.entry("level", "TRACE, DEBUG, INFO, WARN or ERROR"),
          Map.entry("statements", "A statement's id, or logger=NAME"),
          Map.entry("terms", "Such as traces=1/m, sample=5% key=traceId, or the rate 1/s; 0 mutes"),
          Map.entry("duration", "Such as 30m; an hour if empty"),
          Map.entry("count", "How many events, up to 100"),
          Map.entry("seconds", "How long to wait at most, up to 60"));

  private final DynamicMBean bean;
  private final MBeanInfo info;

  DescribedBean(Object managed, String description, MBeanNotificationInfo... notifications) {
    bean = AnnotatedMBeans.of(managed);
    MBeanInfo plain = bean.getMBeanInfo();
    info =
        new MBeanInfo(
            plain.getClassName(),
            description,
            plain.getAttributes(),
            plain.getConstructors(),
            Arrays.stream(plain.getOperations())
                .sorted(Comparator.comparing(MBeanOperationInfo::getName))
                .map(DescribedBean::describe)
                .toArray(MBeanOperationInfo[]::new),
            notifications);
  }

  @Override
  public MBeanInfo getMBeanInfo() {
    return info;
  }

  @Override
  public Object getAttribute(String name)
      throws AttributeNotFoundException, MBeanException, ReflectionException {
    return bean.getAttribute(name);
  }

  @Override
  public AttributeList getAttributes(String[] names) {
    return bean.getAttributes(names);
  }

  @Override
  public void setAttribute(Attribute attribute)
      throws AttributeNotFoundException,
          InvalidAttributeValueException,
          MBeanException,
          ReflectionException {
    bean.setAttribute(attribute);
  }

  @Override
  public AttributeList setAttributes(AttributeList attributes) {
    return bean.setAttributes(attributes);
  }

  @Override
  public Object invoke(String operation, Object[] arguments, String[] signature)
      throws MBeanException, ReflectionException {
    // JMX allows null for no arguments, and jmxutils does not.
    return bean.invoke(
        operation,
        arguments == null ? new Object[0] : arguments,
        signature == null ? new String[0] : signature);
  }

  private static MBeanOperationInfo describe(MBeanOperationInfo operation) {
    return new MBeanOperationInfo(
        operation.getName(),
        operation.getDescription(),
        Arrays.stream(operation.getSignature())
            .map(
                parameter ->
                    new MBeanParameterInfo(
                        parameter.getName(),
                        parameter.getType(),
                        PARAMETERS.get(parameter.getName())))
            .toArray(MBeanParameterInfo[]::new),
        operation.getReturnType(),
        operation.getImpact());
  }
}
