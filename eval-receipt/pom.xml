<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.trialgate</groupId>
    <artifactId>trialgate</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>eval-receipt</artifactId>
  <description>Checks a promotion's signed receipt inside a service, with no store.</description>

  <dependencies>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
  </dependencies>
</project>
