<Configuration shutdownHook="disable">
  <Appenders>
    <Console name="OUT">
      <PatternLayout pattern="OUT %level %logger %msg%n" alwaysWriteExceptions="false"/>
    </Console>
  </Appenders>
  <Loggers>
    <Root level="INFO"><AppenderRef ref="OUT"/></Root>
  </Loggers>
</Configuration>
