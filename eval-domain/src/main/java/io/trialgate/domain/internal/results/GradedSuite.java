package io.trialgate.domain.internal.results;

/** A suite's name, and the digest of its graders. Variants share a case only if both are the same. */
public record GradedSuite(String name, String graders) {}
