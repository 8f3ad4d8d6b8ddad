<configuration>
  <appender name="OUT" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>OUT %level %logger %msg%n%nopex</pattern></encoder>
  </appender>
  <!-- This one is written by its own JUL handler too. -->
  <logger name="jul-and-slf4j" level="WARN" additivity="false"/>
  <root level="INFO"><appender-ref ref="OUT"/></root>
</configuration>
