<Configuration>
  <Appenders><Census name="census"/></Appenders>
  <Loggers><Root level="info"><AppenderRef ref="census"/></Root></Loggers>
</Configuration>
