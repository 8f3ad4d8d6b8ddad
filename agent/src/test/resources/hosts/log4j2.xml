<Configuration shutdownHook="disable">
  <Appenders>
    <Console name="OUT">
      <PatternLayout pattern="OUT %level %logger %msg%n" alwaysWriteExceptions="false"/>
    </Console>
    <Async name="QUEUE"><AppenderRef ref="OUT"/></Async>
  </Appenders>
  <Loggers>
    <Logger name="log4j2-async-appender" level="INFO" additivity="false"><AppenderRef ref="QUEUE"/></Logger>
    <AsyncLogger name="log4j2-async-logger" level="INFO"/>
    <Root level="INFO"><AppenderRef ref="OUT"/></Root>
  </Loggers>
</Configuration>
