<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.trialgate</groupId>
    <artifactId>trialgate</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>eval-runtime</artifactId>
  <description>The API that embedders call, and the use cases behind it.</description>

  <dependencies>
    <dependency>
      <groupId>io.trialgate</groupId>
      <artifactId>eval-store</artifactId>
    </dependency>
    <dependency>
      <groupId>io.trialgate</groupId>
      <artifactId>eval-receipt</artifactId>
    </dependency>
    <dependency>
      <groupId>io.trialgate</groupId>
      <artifactId>eval-specs</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel</artifactId>
    </dependency>
    <dependency>
      <groupId>io.trialgate</groupId>
      <artifactId>eval-adapters-file</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.trialgate</groupId>
      <artifactId>eval-grader-deterministic</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
  </build>
</project>
