<Configuration>
  <Appenders><Census name="census"/></Appenders>
  <Loggers><Root level="TRACE"><AppenderRef ref="census"/></Root></Loggers>
</Configuration>
