module shop {
  requires dev.logcensus;
  requires static org.slf4j;
  requires static org.apache.logging.log4j;
}
