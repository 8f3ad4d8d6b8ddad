# Rules for the Prometheus JMX exporter. docs/prometheus.md lists the series.
#
#   java -javaagent:jmx_prometheus_javaagent-1.0.1.jar=127.0.0.1:9404:jmx-exporter.yaml ...
#
# To extend a file of your own, put these two rules first in its list.

includeObjectNames: ['logcensus:type=Metrics,*']

# Each row of the MBean's two tables carries its metric's name and help. The exporter leaves out
# empty labels.
rules:
  - type: COUNTER
    pattern: '^logcensus<type=Metrics(?:, copy=(\d+)|, service=(?:"((?:[^"\\]|\\.)*+)"|([^,]*+)))*, metric=(\w+_total), help=([^=]*), id=(\w*), level=(\w*), logType=(.*?), name=(.*?), logger=(.*?), exception=(.*?), template=(.*)><>Counters: \S+$'
    name: $4
    help: $5
    labels: &labels
      copy: $1
      service: $2$3
      # The same again, since a Kubernetes ServiceMonitor replaces a label named service with its own.
      fleet_service: $2$3
      id: $6
      level: $7
      type: $8
      name: $9
      logger: $10
      exception: $11
      template: $12
  - type: GAUGE
    pattern: '^logcensus<type=Metrics(?:, copy=(\d+)|, service=(?:"((?:[^"\\]|\\.)*+)"|([^,]*+)))*, metric=(\w+), help=([^=]*), id=(\w*), level=(\w*), logType=(.*?), name=(.*?), logger=(.*?), exception=(.*?), template=(.*)><>Gauges: \S+$'
    name: $4
    help: $5
    labels: *labels
