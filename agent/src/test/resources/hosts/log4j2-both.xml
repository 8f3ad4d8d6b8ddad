<Configuration shutdownHook="disable">
  <Appenders>
    <Console name="OUT">
      <PatternLayout pattern="OUT %level %logger %msg%n" alwaysWriteExceptions="false"/>
    </Console>
    <Census name="census" rules="hosts/rules.yaml"/>
  </Appenders>
  <Loggers>
    <Logger name="child" level="INFO"/>
    <AsyncLogger name="async" level="INFO" additivity="false"><AppenderRef ref="OUT"/></AsyncLogger>
    <Root level="INFO"><AppenderRef ref="OUT"/><AppenderRef ref="census"/></Root>
  </Loggers>
</Configuration>
