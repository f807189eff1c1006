package io.trialgate.domain.review;

/**
 * One grade of one trial, put to people.
 *
 * @param row where the trial is stored. A trial that is run again is stored anew, so no label outlives what it was about
 * @param pending true if the grade waits for people; false if a judge gave it, and labels only measure that judge
 */
public record ReviewQuestion(String suite, String caseId, int trial, String grader, String row, boolean pending) {}
