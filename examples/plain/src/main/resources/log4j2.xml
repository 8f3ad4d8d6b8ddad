<Configuration>
  <Appenders>
    <Console name="console"><PatternLayout pattern="%-5level %msg%n"/></Console>
    <Census name="census"/>
  </Appenders>
  <Loggers>
    <Root level="INFO">
      <AppenderRef ref="console"/>
      <AppenderRef ref="census"/>
    </Root>
  </Loggers>
</Configuration>
