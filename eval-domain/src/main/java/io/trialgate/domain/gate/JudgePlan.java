package io.trialgate.domain.gate;

/**
 * A grader of a suite, or of some of its cases, that asks a model.
 *
 * @param digest of its model, rubric and prompt, under which it is calibrated; empty for the judges of a suite that has
 *     too many different ones to list
 * @param required false if it only reports
 */
public record JudgePlan(String grader, String digest, boolean required) {}
