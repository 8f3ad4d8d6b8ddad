<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE log4j:configuration SYSTEM "log4j.dtd">
<log4j:configuration>
  <appender name="file" class="org.apache.log4j.FileAppender">
    <param name="File" value="${program.log}"/>
    <param name="Append" value="false"/>
    <layout class="org.apache.log4j.PatternLayout">
      <param name="ConversionPattern" value="%d{ISO8601} %p %c: %m%n"/>
    </layout>
  </appender>
  <appender name="truth" class="dev.logcensus.programs.truth.Reload4jRecorder"/> <!-- if truth -->
  <root>
    <level value="${program.level}"/>
    <appender-ref ref="file"/>
    <appender-ref ref="truth"/> <!-- if truth -->
  </root>
</log4j:configuration>
