<configuration>
  <appender name="CENSUS" class="dev.logcensus.logback.CensusAppender">
    <rules>${rules:-hosts/rules.yaml}</rules>
  </appender>
  <root level="INFO"><appender-ref ref="CENSUS"/></root>
</configuration>
