rule_files: [alerts.yaml]

tests:
  - name: a flood is tenfold or huge, and a busy, quiet or restarted JVM is none
    interval: 1m
    input_series:
      - series: logcensus_events_total{instance="tenfold", service="shop", level="INFO", type="other"}
        values: 0+300x120 42000+6000x40
      - series: logcensus_events_total{instance="young", level="INFO", type="other"}
        values: _x120 0+60000x40
      - series: logcensus_events_total{instance="young", level="WARN", type="warn"}
        values: _x120 0+30000x40
      - series: logcensus_events_total{instance="busy", level="INFO", type="other"}
        values: 0+30000x122 0+30000x40
      - series: logcensus_events_total{instance="quiet", level="INFO", type="other"}
        values: 0+1x120 600+600x40
    alert_rule_test:
      - { eval_time: 120m, alertname: LogFlood }
      - eval_time: 125m
        alertname: LogFlood
        exp_alerts: &floods
          - exp_labels: { instance: tenfold, service: shop, severity: warning }
            exp_annotations:
              summary: tenfold logs 100 events a second
              description: 'Find the statement with `logcensus top PID`, and stop it with `logcensus limit PID ID --rate 1/s`.'
          - exp_labels: { instance: young, severity: warning }
            exp_annotations:
              summary: young logs 1500 events a second
              description: 'Find the statement with `logcensus top PID`, and stop it with `logcensus limit PID ID --rate 1/s`.'
      - { eval_time: 155m, alertname: LogFlood, exp_alerts: *floods }

  - name: shedding and trouble with files count only if they last
    interval: 1m
    input_series:
      - { series: 'logcensus_shed_events_total{instance="lasting"}', values: 0+500x10 }
      - { series: 'logcensus_shed_events_total{instance="once"}', values: 0x5 900x5 }
      - { series: 'logcensus_rules_error{instance="lasting"}', values: 0 1x10 }
      - { series: 'logcensus_rules_error{instance="once"}', values: 0x6 1 0x3 }
      - { series: 'logcensus_snapshot_error{instance="lasting"}', values: 0x10 }
      - { series: 'logcensus_baseline_error{instance="lasting"}', values: 1x10 }
      - { series: 'logcensus_snapshot_error{instance="once"}', values: 0x9 1 }
      - { series: 'logcensus_baseline_error{instance="once"}', values: 0x10 }
    alert_rule_test:
      - eval_time: 10m
        alertname: LogCensusFileError
        exp_alerts:
          - exp_labels: { instance: lasting, severity: warning }
            exp_annotations: { summary: lasting cannot write snapshots or read its baseline }
      - eval_time: 7m
        alertname: LogEventsShed
        exp_alerts:
          - exp_labels: { instance: lasting, severity: info }
            exp_annotations:
              summary: lasting logs faster than logcensus examines; rates of statements are estimates
      - eval_time: 7m
        alertname: LogRulesRejected
        exp_alerts:
          - exp_labels: { instance: lasting, severity: warning }
            exp_annotations: { summary: lasting rejected its rules file; the RulesError attribute says why }

  - name: a new WARN or ERROR alerts once, with its template if it has series
    interval: 1m
    input_series:
      - { series: 'logcensus_statement_new{instance="a", id="1", level="ERROR", logger="shop", template="Lost {}"}', values: 1 0 }
      - { series: 'logcensus_statement_new{instance="a", id="2", level="INFO", template="Hello"}', values: 1 0 }
      - { series: 'logcensus_statement_new{instance="a", id="3", level="WARN", template="Old"}', values: 0 0 }
      - { series: 'logcensus_new_statements{instance="a", level="ERROR"}', values: 1 0 }
      - { series: 'logcensus_new_statements{instance="a", level="WARN"}', values: 2 0 }
      - { series: 'logcensus_new_statements{instance="a", level="INFO"}', values: 1 0 }
    alert_rule_test:
      - eval_time: 0m
        alertname: NewLogStatement
        exp_alerts:
          - exp_labels: { instance: a, id: '1', level: ERROR, logger: shop, template: 'Lost {}', severity: warning }
            exp_annotations: { summary: 'New ERROR on a: Lost {} (shop, id 1)' }
          - exp_labels: { instance: a, level: WARN, severity: warning }
            exp_annotations: { summary: New WARN on a }
      - { eval_time: 1m, alertname: NewLogStatement }

  - name: a surge needs the flag, is as severe as its statement, and keeps its peak as it ends
    interval: 1m
    input_series:
      - { series: 'logcensus_statement_surge_factor{instance="a", id="4", level="WARN", logger="db", exception="Timeout", template="Slow"}', values: 8 12 0 }
      - { series: 'logcensus_statement_surging{instance="a", id="4", level="WARN", logger="db", exception="Timeout", template="Slow"}', values: 1x2 }
      - { series: 'logcensus_statement_surge_factor{instance="a", fleet_service="shop", id="5", level="INFO", logger="web", template="Busy"}', values: 5x2 }
      - { series: 'logcensus_statement_surging{instance="a", fleet_service="shop", id="5", level="INFO", logger="web", template="Busy"}', values: 1x2 }
      - { series: 'logcensus_statement_surge_factor{instance="a", level="WARN", template="Rare"}', values: 20x2 }
      - { series: 'logcensus_statement_surging{instance="a", level="WARN", template="Rare"}', values: 0x2 }
    alert_rule_test:
      - eval_time: 2m
        alertname: LogStatementSurging
        exp_alerts:
          - exp_labels: { instance: a, id: '4', level: WARN, logger: db, exception: Timeout, template: Slow, severity: warning }
            exp_annotations:
              summary: 'Up to 12 times as often on a: Slow [Timeout] (db, id 4)'
              description: 'To stop it: logcensus limit PID 4 --rate 1/s --for 30m'
          - exp_labels: { instance: a, fleet_service: shop, id: '5', level: INFO, logger: web, template: Busy, severity: info }
            exp_annotations:
              summary: 'Up to 5 times as often on shop: Busy (web, id 5)'
              description: 'To stop it: logcensus limit PID 5 --rate 1/s --for 30m'
