<Configuration>
  <Appenders>
    <File name="file" fileName="${sys:app.log}"><PatternLayout pattern="%p %m;"/></File>
    <Census name="census"/>
  </Appenders>
  <Loggers>
    <Root level="info"><AppenderRef ref="file"/><AppenderRef ref="census"/></Root>
  </Loggers>
</Configuration>
