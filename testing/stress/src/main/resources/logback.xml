<configuration>
  <appender name="CENSUS" class="dev.logcensus.logback.CensusAppender"/>
  <appender name="WRITTEN" class="dev.logcensus.stress.soak.WrittenEvents"/>
  <root level="INFO">
    <appender-ref ref="WRITTEN"/>
    <appender-ref ref="CENSUS"/>
  </root>
</configuration>
