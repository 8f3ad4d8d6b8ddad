# Prometheus alert rules. `promtool test rules alerts-test.yaml` runs their tests.
#
# Each alert is for a service, however many instances and statements it has. A service is a set of
# values of the labels in the "by" clauses. If your pods have their service in another label, add it.
groups:
  - name: logcensus
    rules:
      # The rates are those of the service's busiest instance, so that adding instances changes nothing.
      - record: service:logcensus_events:rate2m
        expr: max by (namespace, job, service, fleet_service, application, app) (sum without (level, type) (rate(logcensus_events_total[2m])))

      - record: service:logcensus_bytes:rate2m
        expr: max by (namespace, job, service, fleet_service, application, app) (sum without (level, type) (rate(logcensus_bytes_total[2m])))

      # The usual rate is the median of three hours. A service that has idled has not shown what is usual
      # under traffic, so 100 events and 40 kB a second stand in.
      - record: service:logcensus_events:usual
        expr: |
          quantile_over_time(0.5, service:logcensus_events:rate2m[3h] offset 10m) >= 1
          or 100 + 0 * quantile_over_time(0.5, service:logcensus_events:rate2m[3h] offset 10m)

      - record: service:logcensus_bytes:usual
        expr: |
          quantile_over_time(0.5, service:logcensus_bytes:rate2m[3h] offset 10m) >= 100
          or 40000 + 0 * quantile_over_time(0.5, service:logcensus_bytes:rate2m[3h] offset 10m)

      # Each statement is new to each new pod. This rule reads its own last result, and so remembers
      # for 30 days when any instance of the service first had it.
      - record: statement:logcensus_first_seen:seconds
        expr: |
          statement:logcensus_first_seen:seconds > time() - 30 * 86400
          or
          time() * group by (namespace, job, service, fleet_service, application, app, id) (logcensus_statement_events_total{level=~"WARN|ERROR"})

      - record: statement:logcensus_new:present
        expr: |
          group by (namespace, job, service, fleet_service, application, app, id, level, logger, exception, template)
            (logcensus_statement_new{level=~"WARN|ERROR"} == 1)
          unless on (namespace, job, service, fleet_service, application, app, id)
            statement:logcensus_first_seen:seconds < time() - 15 * 60

      - record: statement:logcensus_surge_factor:max
        expr: |
          max by (namespace, job, service, fleet_service, application, app, id, level, logger, exception, template)
            (max_over_time(logcensus_statement_surge_factor[15m]) and logcensus_statement_surging{level=~"WARN|ERROR"} == 1)

      # The second half is for services whose statements have no series of their own.
      - alert: NewLogStatement
        expr: |
          count by (namespace, job, service, fleet_service, application, app) (statement:logcensus_new:present)
          or
          max by (namespace, job, service, fleet_service, application, app) (
            sum without (level) (logcensus_new_statements{level=~"WARN|ERROR"}) > 0
            unless on (job, instance, fleet_service) logcensus_statement_new == 1
          )
        labels: { severity: warning }
        annotations:
          summary: '{{ or $labels.fleet_service $labels.application $labels.app $labels.service $labels.job }} has new warnings or errors: {{ $value }}'
          description: >-
            {{ range query (printf "sort_desc(topk(5, statement:logcensus_new:present{namespace=%q, job=%q, service=%q, fleet_service=%q, application=%q, app=%q}))"
            $labels.namespace $labels.job $labels.service $labels.fleet_service $labels.application $labels.app) }}
            {{- .Labels.level }} {{ .Labels.template }}{{ with .Labels.exception }} [{{ . }}]{{ end }} ({{ .Labels.logger }}, id {{ .Labels.id }}). {{ end -}}
            To see them, run: logcensus new PID

      - alert: LogStatementSurging
        expr: max by (namespace, job, service, fleet_service, application, app) (statement:logcensus_surge_factor:max)
        for: 30s
        labels: { severity: warning }
        annotations:
          summary: '{{ or $labels.fleet_service $labels.application $labels.app $labels.service $labels.job }} logs warnings or errors up to {{ $value | printf "%.0f" }} times as often as usual'
          description: >-
            {{ range query (printf "sort_desc(topk(5, statement:logcensus_surge_factor:max{namespace=%q, job=%q, service=%q, fleet_service=%q, application=%q, app=%q}))"
            $labels.namespace $labels.job $labels.service $labels.fleet_service $labels.application $labels.app) }}
            {{- .Labels.level }} {{ .Labels.template }}{{ with .Labels.exception }} [{{ . }}]{{ end }} ({{ .Labels.logger }}, id {{ .Labels.id }}). {{ end -}}
            To see their causes, run: logcensus show PID ID

      # A surge of errors has an alert already.
      - alert: LogFlood
        expr: |
          service:logcensus_events:rate2m > 50
            and service:logcensus_events:rate2m > 10 * service:logcensus_events:usual
          unless on (namespace, job, service, fleet_service, application, app) statement:logcensus_surge_factor:max
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: '{{ or $labels.fleet_service $labels.application $labels.app $labels.service $labels.job }} logs up to {{ $value | printf "%.0f" }} events a second on an instance'
          description: 'To find the statement and the gentlest limit, run: logcensus top PID --by bytes'

      # For events that have grown, which no count shows. 10 kB a second are 26 GB a month.
      - alert: LogBytesRising
        expr: |
          service:logcensus_bytes:rate2m > 10000
            and service:logcensus_bytes:rate2m > 5 * service:logcensus_bytes:usual
          unless on (namespace, job, service, fleet_service, application, app)
            (statement:logcensus_surge_factor:max or ALERTS{alertname="LogFlood"})
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ or $labels.fleet_service $labels.application $labels.app $labels.service $labels.job }} logs up to {{ $value | humanize }}B a second on an instance'
          description: 'To find the statement and the gentlest limit, run: logcensus top PID --by bytes'

      - alert: LogEventsShed
        expr: group by (namespace, job, service, fleet_service, application, app) (rate(logcensus_shed_events_total[2m]) > 0)
        for: 5m
        labels: { severity: info }
        annotations:
          summary: '{{ or $labels.fleet_service $labels.application $labels.app $labels.service $labels.job }} logs faster than logcensus examines; rates of statements are estimates'

      - alert: LogRulesRejected
        expr: group by (namespace, job, service, fleet_service, application, app) (logcensus_rules_error == 1)
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: '{{ or $labels.fleet_service $labels.application $labels.app $labels.service $labels.job }} rejected its rules file; the RulesError attribute says why'

      - alert: LogCensusFileError
        expr: group by (namespace, job, service, fleet_service, application, app) (logcensus_snapshot_error == 1 or logcensus_baseline_error == 1)
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ or $labels.fleet_service $labels.application $labels.app $labels.service $labels.job }} cannot write snapshots or read its baseline'

      # Keep the age above twice checkpoint.seconds. The second half is for a worker that has died.
      - alert: LogFleetStalled
        expr: |
          max by (namespace, job) (logcensus_fleet_checkpoint_age_seconds) > 120
          or
          max by (namespace, job) (last_over_time(logcensus_fleet_checkpoint_age_seconds[1d]))
            unless on (namespace, job) logcensus_fleet_checkpoint_age_seconds
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: 'The fleet {{ $labels.job }} is not counting; check Kafka and the topology'
