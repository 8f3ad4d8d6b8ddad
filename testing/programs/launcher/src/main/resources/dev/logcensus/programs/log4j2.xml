<Configuration>
  <Appenders>
    <File name="file" fileName="${sys:program.log}" append="false">
      <PatternLayout pattern="[%d] %p %m (%c)%n"/>
    </File>
    <Recorder name="truth"/> <!-- if truth -->
    <Census name="census"/> <!-- if census -->
  </Appenders>
  <Loggers>
    <Root level="${sys:program.level}">
      <AppenderRef ref="file"/>
      <AppenderRef ref="truth"/> <!-- if truth -->
      <AppenderRef ref="census"/> <!-- if census -->
    </Root>
  </Loggers>
</Configuration>
