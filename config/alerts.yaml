# Prometheus alert rules. `promtool test rules alerts-test.yaml` runs their tests.
groups:
  - name: logcensus
    rules:
      # The baseline ends before the flood began. A JVM too young to have one needs 1,000 a second.
      - alert: LogFlood
        expr: |
          sum without (level, type) (rate(logcensus_events_total[2m])) > 1000
          or
          sum without (level, type) (rate(logcensus_events_total[2m])) > 50
            and sum without (level, type) (rate(logcensus_events_total[2m]))
              > 10 * sum without (level, type) (rate(logcensus_events_total[1h] offset 1h))
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} logs {{ $value | printf "%.0f" }} events a second'
          description: 'Find the statement with `logcensus top PID`, and stop it with `logcensus limit PID ID --rate 1/s`.'

      - alert: LogEventsShed
        expr: rate(logcensus_shed_events_total[2m]) > 0
        for: 5m
        labels: { severity: info }
        annotations:
          summary: '{{ $labels.instance }} logs faster than logcensus examines; rates of statements are estimates'

      - alert: LogRulesRejected
        expr: logcensus_rules_error == 1
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} rejected its rules file; the RulesError attribute says why'

      - alert: LogCensusFileError
        expr: logcensus_snapshot_error + logcensus_baseline_error > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} cannot write snapshots or read its baseline'

      # The second half is for new statements that found no room for series of their own.
      - alert: NewLogStatement
        expr: |
          logcensus_statement_new{level=~"WARN|ERROR"} == 1
          or
          logcensus_new_statements{level=~"WARN|ERROR"} > 0
            unless ignoring (id, type, logger, exception, template) logcensus_statement_new == 1
        labels: { severity: warning }
        annotations:
          summary: >-
            New {{ $labels.level }} on {{ or $labels.fleet_service $labels.instance }}
            {{- if $labels.id }}: {{ $labels.template }}{{ with $labels.exception }} [{{ . }}]{{ end }}
            ({{ $labels.logger }}, id {{ $labels.id }}){{ end }}

      # The flag outlasts the surge a little, when the current factor may be 0. So this reports the peak.
      - alert: LogStatementSurging
        expr: max_over_time(logcensus_statement_surge_factor[15m]) and logcensus_statement_surging == 1
        for: 1m
        labels:
          severity: '{{ if match "WARN|ERROR" $labels.level }}warning{{ else }}info{{ end }}'
        annotations:
          summary: >-
            Up to {{ $value | printf "%.0f" }} times as often on {{ or $labels.fleet_service $labels.instance }}:
            {{ $labels.template }}{{ with $labels.exception }} [{{ . }}]{{ end }}
            ({{ $labels.logger }}, id {{ $labels.id }})
          description: 'To stop it: logcensus limit PID {{ $labels.id }} --rate 1/s --for 30m'
