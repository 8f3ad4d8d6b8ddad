<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.logcensus</groupId>
  <artifactId>logcensus-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>Ranks the log statements of a JVM by weight, events and bytes, in fixed memory.</description>

  <modules>
    <module>core/model</module>
    <module>core/runtime</module>
    <module>testing/testkit</module>
    <module>testing/programs</module>
    <module>appender</module>
    <module>cli</module>
    <module>agent</module>
    <module>fleet</module>
    <module>testing/benchmarks</module>
    <module>testing/stress</module>
    <module>examples/plain</module>
    <module>examples/spring-boot</module>
    <module>config</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>

    <logback.version>1.6.8</logback.version>
    <log4j.version>2.26.1</log4j.version>
    <log4j.oldest.version>2.17.2</log4j.oldest.version>
    <reload4j.version>1.2.27</reload4j.version>
    <jboss-logmanager.version>3.2.2.Final</jboss-logmanager.version>
    <jackson.version>2.20.0</jackson.version>
    <gson.version>2.15.0</gson.version>
    <slf4j.version>2.0.17</slf4j.version>
    <micrometer.version>1.18.0</micrometer.version>
    <spring-boot.version>3.5.16</spring-boot.version>

    <!-- A module's own options for the JVMs of its tests. -->
    <argLine/>

    <lint.warnings>-Werror</lint.warnings>
    <!-- processing: complains of annotations that no processor claims. classfile, path: of other people's jars. -->
    <lint.javac>-Xlint:all,-processing,-classfile,-path</lint.javac>
    <!-- EnumOrdinal: levels and measures index arrays on the hot path; a stored snapshot pins their order. -->
    <lint.errorprone>-Xplugin:ErrorProne -Xep:EnumOrdinal:OFF -XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/generated-(test-)?sources/.*</lint.errorprone>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>dev.logcensus</groupId>
        <artifactId>logcensus-model</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.logcensus</groupId>
        <artifactId>logcensus-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.logcensus</groupId>
        <artifactId>logcensus-appender</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.logcensus</groupId>
        <artifactId>logcensus-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.logcensus</groupId>
        <artifactId>logcensus-programs</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>4.3.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration>
            <!-- JConsole shows these names for the parameters of an operation. -->
            <parameters>true</parameters>
            <showWarnings>true</showWarnings>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <!-- Unit tests end before the optimizing compiler has repaid its own time.
                 Some measure the heap, so a full collection must leave no dead object in place. -->
            <argLine>-XX:TieredStopAtLevel=1 -XX:MarkSweepDeadRatio=0 ${argLine}</argLine>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <!-- These tests mostly wait for other JVMs, which can use the processor time that this saves. -->
            <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${argLine}</argLine>
            <systemPropertyVariables>
              <project.root>${maven.multiModuleProjectDirectory}</project.root>
            </systemPropertyVariables>
          </configuration>
          <executions>
            <execution>
              <goals>
                <goal>integration-test</goal>
                <goal>verify</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
          <configuration>
            <!-- Otherwise a second build would shade the shaded jar. -->
            <forceCreation>true</forceCreation>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
          <!-- For the jars that go into other people's JVMs. -->
          <configuration>
            <minimizeJar>true</minimizeJar>
            <filters>
              <filter>
                <artifact>*:*</artifact>
                <excludes>
                  <exclude>module-info.class</exclude>
                  <exclude>com/google/errorprone/**</exclude>
                  <!-- Minimizing keeps these, even where nothing else of their package is left. -->
                  <exclude>dev/logcensus/internal/**/package-info.class</exclude>
                  <exclude>org/weakref/**/package-info.class</exclude>
                  <exclude>META-INF/MANIFEST.MF</exclude>
                  <exclude>META-INF/maven/**</exclude>
                  <exclude>META-INF/proguard/**</exclude>
                  <!-- Only one library's would survive; META-INF/third-party has them all. -->
                  <exclude>META-INF/LICENSE.txt</exclude>
                  <exclude>META-INF/NOTICE.txt</exclude>
                  <exclude>org/apache/commons/codec/language/**</exclude>
                  <exclude>META-INF/versions/**</exclude>
                  <!-- hash4j's factory names all its hash functions, so minimizing keeps them. We use Komihash. -->
                  <exclude>com/dynatrace/hash4j/hashing/Chibi*</exclude>
                  <exclude>com/dynatrace/hash4j/hashing/*FarmHash*</exclude>
                  <exclude>com/dynatrace/hash4j/hashing/Metro*</exclude>
                  <exclude>com/dynatrace/hash4j/hashing/Murmur*</exclude>
                  <exclude>com/dynatrace/hash4j/hashing/Polymur*</exclude>
                  <exclude>com/dynatrace/hash4j/hashing/Rapid*</exclude>
                  <exclude>com/dynatrace/hash4j/hashing/*Wyhash*</exclude>
                  <exclude>com/dynatrace/hash4j/hashing/XXH*</exclude>
                </excludes>
              </filter>
            </filters>
            <relocations>
              <relocation>
                <pattern>com.dynatrace.hash4j</pattern>
                <shadedPattern>dev.logcensus.shaded.hash4j</shadedPattern>
              </relocation>
              <relocation>
                <pattern>com.google.gson</pattern>
                <shadedPattern>dev.logcensus.shaded.gson</shadedPattern>
              </relocation>
              <relocation>
                <pattern>org.weakref.jmx</pattern>
                <shadedPattern>dev.logcensus.shaded.jmxutils</shadedPattern>
              </relocation>
              <relocation>
                <pattern>org.objectweb.asm</pattern>
                <shadedPattern>dev.logcensus.shaded.asm</shadedPattern>
              </relocation>
              <relocation>
                <pattern>org.yaml.snakeyaml</pattern>
                <shadedPattern>dev.logcensus.shaded.snakeyaml</shadedPattern>
              </relocation>
            </relocations>
          </configuration>
          <executions>
            <execution>
              <goals>
                <goal>shade</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <googleJavaFormat>
                <version>1.28.0</version>
              </googleJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <!-- Adds the sources and Javadoc jars. -->
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <doclint>all,-missing</doclint>
              <failOnWarnings>true</failOnWarnings>
              <detectOfflineLinks>false</detectOfflineLinks>
              <quiet>true</quiet>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- Formatter, linter and type checks. On unless -Dquick is given. -->
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs>
                <arg>${lint.warnings}</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.12.10</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${lint.javac}</arg>
                    <arg>${lint.errorprone} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.logcensus,com.shop</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${lint.errorprone} -Xep:NullAway:OFF -XepOpt:NullAway:AnnotatedPackages=dev.logcensus</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
