<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.trialgate</groupId>
    <artifactId>trialgate</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>eval-support</artifactId>
  <description>What adapters share, and need not use: HTTP, JSON, transcripts, templates, patterns and work in bulk.</description>

  <dependencies>
    <dependency>
      <groupId>io.trialgate</groupId>
      <artifactId>eval-ports</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.samskivert</groupId>
      <artifactId>jmustache</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.client5</groupId>
      <artifactId>httpclient5</artifactId>
    </dependency>
  </dependencies>
</project>
