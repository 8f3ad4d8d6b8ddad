<Configuration>
  <Appenders>
    <File name="file" fileName="${sys:program.log}" append="false">
      <StructuredLogLayout format="ecs" charset="UTF-8"/>
      <BurstFilter level="${sys:program.burstLevel}"/> <!-- if burst -->
    </File>
  </Appenders>
  <Loggers>
    <Root level="${sys:program.level}"><AppenderRef ref="file"/></Root>
  </Loggers>
</Configuration>
