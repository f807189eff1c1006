package io.trialgate.runtime;

import io.trialgate.domain.Status;
import io.trialgate.runtime.internal.query.TrialConditions;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which of a run's trials {@link Queries#trials} lists. By default, all of them. A trial must meet every condition. */
public final class TrialQuery {
    private @Nullable String suite;
    private @Nullable String tag;
    private @Nullable String caseId;
    private String text = "";
    private Predicate<Status> statuses = status -> true;
    private boolean critical;
    private boolean regressed;

    /** Only the trials of this suite. */
    public TrialQuery suite(String name) {
        suite = name;
        return this;
    }

    /** Only the trials of cases with this tag. */
    public TrialQuery tag(String name) {
        tag = name;
        return this;
    }

    /** Only the trials of the cases with this id. */
    public TrialQuery caseId(String id) {
        caseId = id;
        return this;
    }

    /** Only the trials that ended so. */
    public TrialQuery status(Predicate<Status> wanted) {
        statuses = wanted;
        return this;
    }

    /** Only critical failures. */
    public TrialQuery critical() {
        critical = true;
        return this;
    }

    /** Only the trials of cases that did worse than in the baseline. */
    public TrialQuery regressed() {
        regressed = true;
        return this;
    }

    /**
     * Only trials with this phrase, in upper or lower case, in their id, input, answer key, output, transcript, tool calls, errors or
     * graders' reasons. Withheld text is not searched.
     */
    public TrialQuery search(String phrase) {
        text = phrase.strip();
        return this;
    }

    TrialConditions conditions() {
        return new TrialConditions(suite, tag, caseId, text, statuses, critical, regressed);
    }
}
