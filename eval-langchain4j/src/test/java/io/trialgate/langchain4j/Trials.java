package io.trialgate.langchain4j;

import static io.trialgate.Evals.*;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.trialgate.domain.Response;
import io.trialgate.domain.TrialRecord;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.util.List;

/** Runs small evals. */
final class Trials {
    private Trials() {}

    static Eval.Builder evalOf(Target target, Suite suite) {
        return eval("test")
                .target(target, identity("git", "1"))
                .targetOption("retries", 0)
                .suite(suite);
    }

    static Suite asking(String question, Object answer) {
        return regression("s").cases(testCase(question, answer)).grader(contains());
    }

    static List<TrialRecord> run(Eval.Builder eval) {
        try (Trialgate trialgate = trialgate().build()) {
            return trialgate.run(eval.build()).trials().toList();
        }
    }

    static TrialRecord only(Eval.Builder eval) {
        return Iterables.getOnlyElement(run(eval));
    }

    static Response responseOf(TrialRecord trial) {
        return requireNonNull(trial.evidence().response());
    }
}
