package dev.logcensus.internal.records;

import java.util.List;
import java.util.Locale;

/**
 * The fields that are read from a structured log record, with the keys under which log forwarders
 * and JSON layouts usually put them.
 */
public enum Field {
  MESSAGE("formattedMessage message log msg MESSAGE short_message @mt @m"),
  TYPE("type log_type fields.type fields.log_type"),
  LOGGER(
      "logger logger_name loggerName log.logger _log_logger _logger_name _logger SourceContext"
          + " name channel ident SYSLOG_IDENTIFIER log.syslog.appname event.dataset"),
  LEVEL(
      "level_name levelname _level_name level log.level severity lvl @l log.syslog.severity.code"
          + " syslog.severity"),
  PRIORITY("pri priority PRIORITY log.syslog.priority syslog.priority"),
  EXCEPTION(
      "error.type exception.type exception.exception_class exception.exceptionType _error_type"),
  STACK_TRACE(
      "stack_trace stackTrace error.stack_trace exception.stacktrace _error_stack_trace throwable"
          + " thrown exc_info exception"),
  TIME("@timestamp timestamp time date datetime asctime ts @t timeMillis instant.epochSecond"),
  SERVICE(
      "service service.name fields.service kubernetes.labels.app kubernetes.container_name"
          + " kubernetes.container.name"),
  INSTANCE("kubernetes.pod_name kubernetes.pod.name hostname host.name host _HOSTNAME");

  private final String usualPaths;

  Field(String usualPaths) {
    this.usualPaths = usualPaths;
  }

  /** Returns the name that users type. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The first of these that a record has wins. */
  public List<String> usualPaths() {
    return List.of(usualPaths.split(" "));
  }
}
