package io.trialgate.domain;

/**
 * A grade, and whose it is.
 *
 * @param grader its name, unique within a case
 * @param required false if the grade only reports
 */
public record NamedGrade(String grader, boolean required, Grade grade) {}
