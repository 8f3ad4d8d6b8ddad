<configuration>
  <appender name="CENSUS" class="dev.logcensus.logback.CensusAppender"/>
  <root level="INFO">
    <appender-ref ref="CENSUS"/>
  </root>
</configuration>
