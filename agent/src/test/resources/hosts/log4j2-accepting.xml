<Configuration shutdownHook="disable">
  <ThresholdFilter level="INFO" onMatch="ACCEPT" onMismatch="NEUTRAL"/>
  <Appenders>
    <Console name="OUT">
      <PatternLayout pattern="OUT %level %logger %msg%n" alwaysWriteExceptions="false"/>
    </Console>
    <Census name="census" rules="hosts/rules.yaml"/>
  </Appenders>
  <Loggers>
    <Root level="INFO">
      <ThresholdFilter level="INFO" onMatch="ACCEPT"/>
      <AppenderRef ref="OUT"/>
      <AppenderRef ref="census"/>
    </Root>
  </Loggers>
</Configuration>
