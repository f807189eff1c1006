package io.trialgate.grader.deterministic;

import io.trialgate.domain.CasePart;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Task;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import io.trialgate.support.text.Template;
import java.util.List;
import java.util.Set;

/** Leaves the verdict to a reviewer, who reads the rubric in the run's manifest. */
final class HumanGrader implements BuiltInGrader {
    static final String REVIEWERS = "reviewers";

    private static final int MAX_REVIEWERS = 20;

    private final Grade pending;

    private final Template rubric;
    private final boolean needsKey;

    HumanGrader(Options options) {
        boolean inFile = options.has("rubric_file");
        if (options.has("rubric") && inFile) {
            options.problem("rubric_file", "give 'rubric' or 'rubric_file', not both");
        }
        String text = inFile ? options.required("rubric_file", options::fileText) : options.text("rubric");
        rubric = Template.forGrader(text, options, inFile ? "rubric_file" : "rubric");
        if (text.isBlank()) {
            options.problem(inFile ? "rubric_file" : "rubric", "the rubric is empty; write what the reviewer is asked");
        }
        for (String key : List.of("actual", "expected")) {
            if (options.has(key) && options.description().get(key).text().startsWith("/state")) {
                options.problem(key, "the final state is not stored, so a reviewer cannot see it; try /tool_calls");
            }
        }
        needsKey = options.has("expected");
        int reviewers = options.integer(REVIEWERS, 1, MAX_REVIEWERS).orElse(1);
        pending = Grade.pending(
                reviewers == 1 ? "it has no settled label" : "it needs " + reviewers + " reviewers who agree");
    }

    @Override
    public Set<CasePart> reads() {
        return Set.of(CasePart.INPUT, CasePart.EXPECTED, CasePart.CONTEXT);
    }

    @Override
    public void check(Task task) {
        var unused = rubric.renderNonEmpty(task);
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        rubric.fill(trial);
        if (needsKey) {
            trial.expected();
        }
        trial.actual();
        return pending;
    }

    @Override
    public boolean needsReview() {
        return true;
    }
}
