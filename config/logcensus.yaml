# Rules for a web shop. Every key is optional, and a saved change applies within two seconds.
# docs/rules.md is the reference.

service: shop

# A row's figure is off by at most this share of the window's total.
epsilon: 0.001

# The first rule that matches gives an event its type. An event that none matches is an
# `error` (weight 100), a `warn` (10) or `other` (1).
types:
  # Health checks say nothing until they fail.
  - name: probes
    logger: [com.shop.health, '*.actuator']
    levels: [TRACE, DEBUG, INFO]
    ignore: true

  # One failed payment matters as much as five other errors.
  - name: payments
    logger: com.shop.payments # this logger and its children
    level: WARN # this level and above
    weight: 500

  - name: database
    logger: [com.zaxxer.hikari, org.hibernate, 'com.shop.*Repository']
    level: WARN
    weight: 50

  # The Kafka client warns at every rebalance. Its errors keep the default weight.
  - { name: kafka, logger: org.apache.kafka, levels: [WARN], weight: 2 }

# How many users and orders each statement touches, as name: MDC key.
distinct:
  users: userId
  orders: orderId

# The MDC keys whose commonest values are shown for a statement.
breakdown: [tenant]

# The MDC key that ties the events of one request together.
together: { key: traceId }

# Variables in concatenated messages that the built-in masking would take for words.
masks:
  - 'coupon [A-Z]{4,12}'

# Text that is mined from messages shows in live answers, and is never stored or exported.
builtText: live

# How many statements may have series of their own in Prometheus.
metrics: { statements: 20 }

# To write less. What is held back is still counted. The first entry keeps every line, and writes a
# repeated stack trace once a minute. The second keeps the INFO lines of one request in twenty.
# limits:
#   - { traces: 1/m }
#   - { logger: com.shop.web, sample: 5%, key: traceId }

# To keep a history on disk:
# snapshots:
#   directory: /var/lib/shop/logcensus
#   interval: 1m
#   keep: 31d
#   maxSize: 256MB
