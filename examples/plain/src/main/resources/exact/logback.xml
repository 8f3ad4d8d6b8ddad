<configuration>
  <appender name="CENSUS" class="dev.logcensus.logback.CensusAppender"/>
  <root level="TRACE"><appender-ref ref="CENSUS"/></root>
</configuration>
