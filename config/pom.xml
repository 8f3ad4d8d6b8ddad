<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.logcensus</groupId>
    <artifactId>logcensus-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>logcensus-config</artifactId>
  <description>Tests of the exporter rules, alerts and dashboard in this folder, and of the Micrometer binder.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- The release that Spring Boot brings, which is older than the one the binder is compiled against. -->
    <micrometer.boot.version>1.15.12</micrometer.boot.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.logcensus</groupId>
      <artifactId>logcensus-appender</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.logcensus</groupId>
      <artifactId>logcensus-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.logcensus</groupId>
      <artifactId>logcensus-examples</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-web</artifactId>
      <version>${spring-boot.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-actuator</artifactId>
      <version>${spring-boot.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
      <version>${micrometer.boot.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-statsd</artifactId>
      <version>${micrometer.boot.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.prometheus.jmx</groupId>
      <artifactId>jmx_prometheus_javaagent</artifactId>
      <version>1.0.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- Only forked JVMs run the shop. Its logback.xml would start a census in this one. -->
          <classpathDependencyExcludes>dev.logcensus:logcensus-examples</classpathDependencyExcludes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
