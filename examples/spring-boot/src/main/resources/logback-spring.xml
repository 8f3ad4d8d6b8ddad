<configuration>
  <include resource="org/springframework/boot/logging/logback/defaults.xml"/>
  <include resource="org/springframework/boot/logging/logback/console-appender.xml"/>
  <!-- It finds logcensus.yaml on the class path. -->
  <appender name="CENSUS" class="dev.logcensus.logback.CensusAppender"/>

  <root level="INFO">
    <appender-ref ref="CONSOLE"/>
    <appender-ref ref="CENSUS"/>
  </root>
</configuration>
