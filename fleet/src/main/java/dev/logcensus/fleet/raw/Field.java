package dev.logcensus.fleet.raw;

import java.util.List;
import java.util.Locale;

/** What is read from a record, and where Fluent Bit, Filebeat and the journal usually put it. */
public enum Field {
  MESSAGE("message log msg MESSAGE"),
  TYPE("type log_type fields.type fields.log_type"),
  LOGGER("logger logger_name log.logger ident SYSLOG_IDENTIFIER log.syslog.appname event.dataset"),
  LEVEL("level log.level severity log.syslog.severity.code syslog.severity"),
  PRIORITY("pri priority PRIORITY log.syslog.priority syslog.priority"),
  EXCEPTION("error.type exception.type"),
  TIME("@timestamp timestamp time date"),
  SERVICE(
      "service service.name fields.service kubernetes.labels.app kubernetes.container_name kubernetes.container.name"),
  INSTANCE("kubernetes.pod_name kubernetes.pod.name hostname host.name host _HOSTNAME");

  private final String usualPaths;

  Field(String usualPaths) {
    this.usualPaths = usualPaths;
  }

  /** The name that users type. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public List<String> usualPaths() {
    return List.of(usualPaths.split(" "));
  }
}
