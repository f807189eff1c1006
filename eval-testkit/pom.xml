<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.trialgate</groupId>
    <artifactId>trialgate</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>eval-testkit</artifactId>
  <description>Evals as JUnit tests; contract tests and fakes for vendors.</description>

  <dependencies>
    <dependency>
      <groupId>io.trialgate</groupId>
      <artifactId>eval-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>io.trialgate</groupId>
      <artifactId>eval-adapters-report</artifactId>
      <scope>runtime</scope>
    </dependency>
    <!-- Users bring their own JUnit, 5 or 6. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-testkit</artifactId>
      <scope>test</scope>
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
  </dependencies>
</project>
