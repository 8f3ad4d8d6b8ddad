<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.logcensus</groupId>
    <artifactId>logcensus-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>logcensus-runtime</artifactId>
  <description>What runs inside an application: capture, aggregation, storage, JMX and metrics.</description>

  <dependencies>
    <dependency>
      <groupId>dev.logcensus</groupId>
      <artifactId>logcensus-model</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <version>${logback.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-core</artifactId>
      <version>${log4j.oldest.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>ch.qos.reload4j</groupId>
      <artifactId>reload4j</artifactId>
      <version>${reload4j.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jboss.logmanager</groupId>
      <artifactId>jboss-logmanager</artifactId>
      <version>${jboss-logmanager.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.weakref</groupId>
      <artifactId>jmxutils</artifactId>
      <version>1.29</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.logcensus</groupId>
      <artifactId>logcensus-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.logcensus</groupId>
      <artifactId>logcensus-model</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Later modules wait for this one, so its tests use both cores. -->
          <forkCount>2</forkCount>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <!-- For Preload. Readers need their frameworks, and the agent loads them itself. -->
          <execution>
            <id>list-static-initializers</id>
            <phase>process-classes</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <pathconvert property="classes" pathsep="${line.separator}" dirsep=".">
                  <sort>
                    <multirootfileset basedirs="${project.build.outputDirectory},${project.basedir}/../model/target/classes"
                        includes="dev/logcensus/internal/**/*.class" excludes="**/readers/**">
                      <contains text="&lt;clinit&gt;" encoding="ISO-8859-1"/>
                    </multirootfileset>
                  </sort>
                  <regexpmapper from="^.*/internal/(.*)\.class$" to="\1" handledirsep="true"/>
                </pathconvert>
                <echo file="${project.build.outputDirectory}/dev/logcensus/internal/threads/initializers.txt" message="${classes}"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
