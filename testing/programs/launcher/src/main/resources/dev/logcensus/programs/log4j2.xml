<Configuration>
  <Appenders>
    <File name="file" fileName="${sys:program.log}" append="false">
      <PatternLayout pattern="[%d] %p %m (%c)%n"/>
    </File>
    <Recorder name="truth"/> <!-- if truth -->
    <Census name="census"/> <!-- if census -->
  </Appenders>
  <Loggers>
    <!-- The truth needs the caller's stack, so it is recorded before an event reaches the root. -->
    <Logger name="kafka"><AppenderRef ref="truth"/></Logger> <!-- if truth -->
    <Logger name="org"><AppenderRef ref="truth"/></Logger> <!-- if truth -->
    <Logger name="state"><AppenderRef ref="truth"/></Logger> <!-- if truth -->
    <Root level="${sys:program.level}"> <!-- if sync -->
    <AsyncRoot level="${sys:program.level}"> <!-- if async -->
      <AppenderRef ref="file"/>
      <AppenderRef ref="census"/> <!-- if census -->
    </Root> <!-- if sync -->
    </AsyncRoot> <!-- if async -->
  </Loggers>
</Configuration>
