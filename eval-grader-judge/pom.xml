<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.trialgate</groupId>
    <artifactId>trialgate</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>eval-grader-judge</artifactId>
  <description>Graders that ask a model: by a rubric, for groundedness, for relevance and in pairs.</description>

  <dependencies>
    <dependency>
      <groupId>io.trialgate</groupId>
      <artifactId>eval-support</artifactId>
    </dependency>
    <dependency>
      <groupId>io.trialgate</groupId>
      <artifactId>eval-specs</artifactId>
    </dependency>
  </dependencies>
</project>
