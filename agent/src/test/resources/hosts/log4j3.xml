<Configuration>
  <Appenders>
    <Console name="OUT">
      <PatternLayout pattern="OUT %level %logger %msg%n" alwaysWriteExceptions="false"/>
    </Console>
    <Census name="census"/>
  </Appenders>
  <Loggers>
    <Root level="INFO"><AppenderRef ref="OUT"/><AppenderRef ref="census"/></Root>
  </Loggers>
</Configuration>
