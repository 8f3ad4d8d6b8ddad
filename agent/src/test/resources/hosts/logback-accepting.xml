<configuration>
  <turboFilter class="ch.qos.logback.classic.turbo.DynamicThresholdFilter">
    <key>none</key>
    <defaultThreshold>INFO</defaultThreshold>
    <onHigherOrEqual>ACCEPT</onHigherOrEqual>
  </turboFilter>
  <appender name="NOTHING" class="ch.qos.logback.core.helpers.NOPAppender"/>
  <logger name="twice"><appender-ref ref="NOTHING"/></logger>
  <appender name="OUT" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>OUT %level %logger %replace(%msg){'\d+ boxes', '*** boxes'}%n%nopex</pattern></encoder>
  </appender>
  <appender name="CENSUS" class="dev.logcensus.logback.CensusAppender">
    <rules>hosts/rules.yaml</rules>
  </appender>
  <root level="INFO"><appender-ref ref="OUT"/><appender-ref ref="CENSUS"/></root>
</configuration>
