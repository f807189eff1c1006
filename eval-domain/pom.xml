<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.trialgate</groupId>
    <artifactId>trialgate</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>eval-domain</artifactId>
  <description>Cases, trials, grades, statistics and the gate, as pure values.</description>

  <properties>
    <!-- The simulations run long enough to repay the optimizing compiler. -->
    <argLine>-XX:+UseSerialGC</argLine>
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-statistics-distribution</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Mutation testing of the code that decides; see docs/contributing/testing.md. -->
    <profile>
      <id>mutation</id>
      <properties>
        <mutate>gate|statistics|invariant|release|results|agreement</mutate>
      </properties>
      <build>
        <!-- Apart, so that the stand-in for @Nullable never reaches a jar. -->
        <directory>${project.basedir}/target/mutation</directory>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>build-helper-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>stand-in</id>
                <goals>
                  <goal>add-source</goal>
                </goals>
                <configuration>
                  <sources>src/mutation/java</sources>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <configuration>
              <targetClasses>~io\.trialgate\.domain\.(internal\.)?(${mutate})\..*</targetClasses>
              <targetTests>io.trialgate.domain.*</targetTests>
              <excludedGroups>simulation</excludedGroups>
              <mutationThreshold>95</mutationThreshold>
              <outputFormats>HTML,XML</outputFormats>
              <historyInputFile>${project.build.directory}/pit-history</historyInputFile>
              <historyOutputFile>${project.build.directory}/pit-history</historyOutputFile>
              <jvmArgs>
                <arg>-Xmx256m</arg>
                <arg>-XX:+UseSerialGC</arg>
                <arg>-XX:TieredStopAtLevel=1</arg>
              </jvmArgs>
            </configuration>
            <executions>
              <execution>
                <phase>test</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
