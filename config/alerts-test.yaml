rule_files: [alerts.yaml]

tests:
  # Pods a and b give way to c and d, which meet a known rare warning and take a surge of INFO lines.
  - name: a rollout fires nothing
    interval: 1m
    input_series:
      - { series: 'logcensus_events_total{job="shop", instance="a", level="INFO", type="other"}', values: 0+90000x130 stale }
      - { series: 'logcensus_events_total{job="shop", instance="b", level="INFO", type="other"}', values: 0+90000x130 stale }
      - { series: 'logcensus_bytes_total{job="shop", instance="a", level="INFO", type="other"}', values: 0+9000000x130 stale }
      - { series: 'logcensus_bytes_total{job="shop", instance="b", level="INFO", type="other"}', values: 0+9000000x130 stale }
      - { series: 'logcensus_statement_events_total{job="shop", instance="a", id="1", level="WARN", logger="cart", template="Card declined"}', values: _x30 1x14 stale }
      - { series: 'logcensus_events_total{job="shop", instance="c", level="INFO", type="other"}', values: _x128 50 50 50+100000x40 }
      - { series: 'logcensus_events_total{job="shop", instance="d", level="INFO", type="other"}', values: _x128 50 50 50+100000x40 }
      - { series: 'logcensus_bytes_total{job="shop", instance="c", level="INFO", type="other"}', values: _x128 5000 5000 5000+10000000x40 }
      - { series: 'logcensus_bytes_total{job="shop", instance="d", level="INFO", type="other"}', values: _x128 5000 5000 5000+10000000x40 }
      - { series: 'logcensus_statement_events_total{job="shop", instance="c", id="1", level="WARN", logger="cart", template="Card declined"}', values: _x145 1x14 }
      - { series: 'logcensus_statement_events_total{job="shop", instance="d", id="1", level="WARN", logger="cart", template="Card declined"}', values: _x145 1x14 }
      - { series: 'logcensus_statement_new{job="shop", instance="c", id="1", level="WARN", logger="cart", template="Card declined"}', values: _x145 1x14 }
      - { series: 'logcensus_statement_new{job="shop", instance="d", id="1", level="WARN", logger="cart", template="Card declined"}', values: _x145 1x14 }
      - { series: 'logcensus_new_statements{job="shop", instance="c", level="WARN"}', values: _x145 1x14 }
      - { series: 'logcensus_new_statements{job="shop", instance="d", level="WARN"}', values: _x145 1x14 }
      - { series: 'logcensus_statement_surging{job="shop", instance="c", id="9", level="INFO"}', values: _x131 1x5 stale }
      - { series: 'logcensus_statement_surge_factor{job="shop", instance="c", id="9", level="INFO"}', values: _x131 8x5 stale }
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[110m])
        eval_time: 168m
        exp_samples: []

  - name: an outage on three pods is two alerts within two minutes, and no more later
    interval: 1m
    input_series:
      - { series: 'logcensus_events_total{job="shop", instance="a", level="INFO", type="other"}', values: 0+600x129 90000+12000x20 }
      - { series: 'logcensus_events_total{job="shop", instance="b", level="INFO", type="other"}', values: 0+600x129 90000+12000x20 }
      - { series: 'logcensus_events_total{job="shop", instance="c", level="INFO", type="other"}', values: 0+600x129 90000+12000x20 }
      - { series: 'logcensus_bytes_total{job="shop", instance="a", level="INFO", type="other"}', values: 0+60000x129 9000000+9000000x20 }
      - { series: 'logcensus_bytes_total{job="shop", instance="b", level="INFO", type="other"}', values: 0+60000x129 9000000+9000000x20 }
      - { series: 'logcensus_bytes_total{job="shop", instance="c", level="INFO", type="other"}', values: 0+60000x129 9000000+9000000x20 }
      - { series: 'logcensus_statement_events_total{job="shop", instance="a", id="2", level="ERROR", logger="db", exception="Timeout", template="Query failed"}', values: _x130 100+6000x20 }
      - { series: 'logcensus_statement_events_total{job="shop", instance="b", id="2", level="ERROR", logger="db", exception="Timeout", template="Query failed"}', values: _x130 100+6000x20 }
      - { series: 'logcensus_statement_events_total{job="shop", instance="c", id="2", level="ERROR", logger="db", exception="Timeout", template="Query failed"}', values: _x130 100+6000x20 }
      - { series: 'logcensus_statement_surging{job="shop", instance="a", id="2", level="ERROR", logger="db", exception="Timeout", template="Query failed"}', values: _x130 1x20 }
      - { series: 'logcensus_statement_surging{job="shop", instance="b", id="2", level="ERROR", logger="db", exception="Timeout", template="Query failed"}', values: _x130 1x20 }
      - { series: 'logcensus_statement_surging{job="shop", instance="c", id="2", level="ERROR", logger="db", exception="Timeout", template="Query failed"}', values: _x130 1x20 }
      - { series: 'logcensus_statement_surge_factor{job="shop", instance="a", id="2", level="ERROR", logger="db", exception="Timeout", template="Query failed"}', values: _x130 500x20 }
      - { series: 'logcensus_statement_surge_factor{job="shop", instance="b", id="2", level="ERROR", logger="db", exception="Timeout", template="Query failed"}', values: _x130 500x20 }
      - { series: 'logcensus_statement_surge_factor{job="shop", instance="c", id="2", level="ERROR", logger="db", exception="Timeout", template="Query failed"}', values: _x130 500x20 }
      - { series: 'logcensus_statement_events_total{job="shop", instance="a", id="3", level="WARN", logger="db", template="Retrying"}', values: _x130 100+6000x20 }
      - { series: 'logcensus_statement_events_total{job="shop", instance="b", id="3", level="WARN", logger="db", template="Retrying"}', values: _x130 100+6000x20 }
      - { series: 'logcensus_statement_events_total{job="shop", instance="c", id="3", level="WARN", logger="db", template="Retrying"}', values: _x130 100+6000x20 }
      - { series: 'logcensus_statement_surging{job="shop", instance="a", id="3", level="WARN", logger="db", template="Retrying"}', values: _x130 1x20 }
      - { series: 'logcensus_statement_surging{job="shop", instance="b", id="3", level="WARN", logger="db", template="Retrying"}', values: _x130 1x20 }
      - { series: 'logcensus_statement_surging{job="shop", instance="c", id="3", level="WARN", logger="db", template="Retrying"}', values: _x130 1x20 }
      - { series: 'logcensus_statement_surge_factor{job="shop", instance="a", id="3", level="WARN", logger="db", template="Retrying"}', values: _x130 40x20 }
      - { series: 'logcensus_statement_surge_factor{job="shop", instance="b", id="3", level="WARN", logger="db", template="Retrying"}', values: _x130 40x20 }
      - { series: 'logcensus_statement_surge_factor{job="shop", instance="c", id="3", level="WARN", logger="db", template="Retrying"}', values: _x130 40x20 }
      - { series: 'logcensus_statement_new{job="shop", instance="a", id="2", level="ERROR", logger="db", exception="Timeout", template="Query failed"}', values: _x130 1x14 stale }
      - { series: 'logcensus_statement_new{job="shop", instance="b", id="2", level="ERROR", logger="db", exception="Timeout", template="Query failed"}', values: _x130 1x14 stale }
      - { series: 'logcensus_statement_new{job="shop", instance="c", id="2", level="ERROR", logger="db", exception="Timeout", template="Query failed"}', values: _x130 1x14 stale }
      - { series: 'logcensus_new_statements{job="shop", instance="a", level="ERROR"}', values: _x130 1x14 stale }
      - { series: 'logcensus_new_statements{job="shop", instance="b", level="ERROR"}', values: _x130 1x14 stale }
      - { series: 'logcensus_new_statements{job="shop", instance="c", level="ERROR"}', values: _x130 1x14 stale }
    promql_expr_test:
      - expr: count by (alertname, job) (ALERTS{alertstate="firing"})
        eval_time: 132m
        exp_samples:
          - { labels: '{alertname="NewLogStatement", job="shop"}', value: 1 }
          - { labels: '{alertname="LogStatementSurging", job="shop"}', value: 1 }
      - expr: count by (alertname, job) (ALERTS{alertstate="firing"})
        eval_time: 149m
        exp_samples:
          - { labels: '{alertname="LogStatementSurging", job="shop"}', value: 1 }
    alert_rule_test:
      - eval_time: 132m
        alertname: NewLogStatement
        exp_alerts:
          - exp_labels: { job: shop, severity: warning }
            exp_annotations:
              summary: 'shop has new warnings or errors: 1'
              description: 'ERROR Query failed [Timeout] (db, id 2). To see them, run: logcensus new PID'
      - eval_time: 132m
        alertname: LogStatementSurging
        exp_alerts:
          - exp_labels: { job: shop, severity: warning }
            exp_annotations:
              summary: shop logs warnings or errors up to 500 times as often as usual
              description: 'ERROR Query failed [Timeout] (db, id 2). WARN Retrying (db, id 3). To see their causes, run: logcensus show PID ID'

  - name: a flood is tenfold, a busy service is none, and larger events are no flood
    interval: 1m
    input_series:
      - { series: 'logcensus_events_total{job="tenfold"}', values: 0+300x120 42000+6000x40 }
      - { series: 'logcensus_bytes_total{job="tenfold"}', values: 0+60000x120 8400000+1200000x40 }
      - { series: 'logcensus_events_total{job="busy"}', values: _x120 0+90000x40 }
      - { series: 'logcensus_events_total{job="quiet"}', values: 0+1x120 600+600x40 }
      - { series: 'logcensus_events_total{job="larger"}', values: 0+600x160 }
      - { series: 'logcensus_bytes_total{job="larger"}', values: 0+60000x120 13200000+6000000x40 }
    promql_expr_test:
      - expr: count by (alertname, job) (ALERTS{alertstate="firing"})
        eval_time: 120m
        exp_samples: []
      - expr: count by (alertname, job) (ALERTS{alertstate="firing"})
        eval_time: 130m
        exp_samples:
          - { labels: '{alertname="LogFlood", job="tenfold"}', value: 1 }
          - { labels: '{alertname="LogBytesRising", job="larger"}', value: 1 }

  - name: a new error alerts without series of its own
    interval: 1m
    input_series:
      - { series: 'logcensus_new_statements{job="capped", instance="a", level="ERROR"}', values: 1x2 }
      - { series: 'logcensus_new_statements{job="chatty", instance="a", level="INFO"}', values: 1x2 }
      - { series: 'logcensus_new_statements{job="fleet", instance="w", fleet_service="shop", level="WARN"}', values: 1x2 }
    promql_expr_test:
      - expr: count by (alertname, job) (ALERTS{alertstate="firing"})
        eval_time: 1m
        exp_samples:
          - { labels: '{alertname="NewLogStatement", job="capped"}', value: 1 }
          - { labels: '{alertname="NewLogStatement", job="fleet"}', value: 1 }

  - name: trouble of logcensus itself counts only if it lasts
    interval: 1m
    input_series:
      - { series: 'logcensus_shed_events_total{job="lasting"}', values: 0+500x10 }
      - { series: 'logcensus_shed_events_total{job="once"}', values: _x5 900x5 }
      - { series: 'logcensus_rules_error{job="lasting"}', values: _ 1x10 }
      - { series: 'logcensus_rules_error{job="once"}', values: _x6 1 stale }
      - { series: 'logcensus_baseline_error{job="lasting"}', values: 1x10 }
      - { series: 'logcensus_snapshot_error{job="once"}', values: _x9 1 }
      - { series: 'logcensus_fleet_checkpoint_age_seconds{job="lasting"}', values: 0+60x10 }
      - { series: 'logcensus_fleet_checkpoint_age_seconds{job="once"}', values: 3x8 130 3 }
    promql_expr_test:
      - expr: count by (alertname, job) (ALERTS{alertstate="firing"})
        eval_time: 10m
        exp_samples:
          - { labels: '{alertname="LogEventsShed", job="lasting"}', value: 1 }
          - { labels: '{alertname="LogRulesRejected", job="lasting"}', value: 1 }
          - { labels: '{alertname="LogCensusFileError", job="lasting"}', value: 1 }
          - { labels: '{alertname="LogFleetStalled", job="lasting"}', value: 1 }

  - name: traffic that comes to an idle service is no flood
    interval: 1m
    input_series:
      - { series: 'logcensus_events_total{job="idle", instance="a", level="INFO", type="other"}', values: '0+6x20 3720+3600x30' }
      - { series: 'logcensus_bytes_total{job="idle", instance="a", level="INFO", type="other"}', values: '0+600x20 1212000+1200000x30' }
    promql_expr_test:
      - { expr: 'count_over_time(ALERTS[1h])', eval_time: 45m, exp_samples: [] }

  - name: a fleet whose merging worker has died is stalled
    interval: 1m
    input_series:
      - { series: 'logcensus_fleet_checkpoint_age_seconds{job="fleet", instance="a"}', values: '10x10 stale' }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 14m
        exp_samples: [{ labels: '{alertname="LogFleetStalled"}', value: 1 }]
