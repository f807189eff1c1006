package io.trialgate.support.grading;

import io.trialgate.ports.GraderProvider;

/** Provides a grader that a user wrote in Java. It has a {@code timeout}, and an {@link AssertionError} is its way to fail. */
public interface JavaGraderProvider extends GraderProvider {}
