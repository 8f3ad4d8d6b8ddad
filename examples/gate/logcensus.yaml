service: billing-tests
snapshots:
  directory: target/logcensus
