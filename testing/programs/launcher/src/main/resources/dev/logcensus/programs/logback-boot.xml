<configuration>
  <include resource="org/springframework/boot/logging/logback/defaults.xml"/>
  <appender name="file" class="ch.qos.logback.core.FileAppender">
    <file>${program.log}</file>
    <append>false</append>
    <encoder><pattern>${FILE_LOG_PATTERN}</pattern></encoder> <!-- if pattern -->
    <encoder class="org.springframework.boot.logging.logback.StructuredLogEncoder"><format>ecs</format></encoder> <!-- if json -->
  </appender>
  <appender name="truth" class="dev.logcensus.programs.truth.LogbackRecorder"/> <!-- if truth -->
  <appender name="census" class="dev.logcensus.logback.CensusAppender"/> <!-- if census -->
  <logger name="org.hibernate.SQL" level="DEBUG"/>
  <logger name="org.hibernate.orm.jdbc.bind" level="TRACE"/>
  <root level="${program.level}">
    <appender-ref ref="file"/>
    <appender-ref ref="truth"/> <!-- if truth -->
    <appender-ref ref="census"/> <!-- if census -->
  </root>
</configuration>
