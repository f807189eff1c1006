package io.trialgate.runtime;

import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.review.ReviewSampler;
import io.trialgate.runtime.internal.review.ReviewedRun;
import org.jspecify.annotations.Nullable;

/** Which trials a reviewer is given. By default, all that wait for a person and whose text may be shown. */
public final class ReviewOptions {
    private final String reviewer;
    private boolean adjudicates;
    private int sample;
    private long seed;
    private @Nullable String grader;
    private boolean restricted;
    private boolean holdout;

    /** Labels carry the reviewer's name. It is recorded, not authenticated. */
    public ReviewOptions(String reviewer) {
        this.reviewer = ReviewedRun.reviewer(reviewer);
    }

    /** Gives the trials on which people disagree instead, with their labels, to settle them. The reviewer's own disputes are left out. */
    public ReviewOptions adjudicate() {
        adjudicates = true;
        return this;
    }

    /** Gives a random sample of each judge's grades instead. Labels on these measure the judge, and change no grade. */
    public ReviewOptions sample(int size) {
        if (size < 1) {
            throw new InvalidInputException("a sample has at least 1 trial, not " + size);
        }
        sample = size;
        return this;
    }

    /** Draws another sample. By default 0, so that all reviewers get the same one. */
    public ReviewOptions seed(long seed) {
        this.seed = seed;
        return this;
    }

    /** Gives only this grader's grades. */
    public ReviewOptions grader(String name) {
        grader = name;
        return this;
    }

    /** Gives restricted cases too, and so shows their text. */
    public ReviewOptions withRestrictedText() {
        restricted = true;
        return this;
    }

    /** Gives holdout cases too, and so shows their text. */
    public ReviewOptions withHoldoutText() {
        holdout = true;
        return this;
    }

    ReviewSampler sampler() {
        return new ReviewSampler(reviewer, adjudicates, sample, seed, grader, restricted, holdout);
    }
}
