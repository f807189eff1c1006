package io.trialgate.springai;

import static io.trialgate.Evals.contains;
import static io.trialgate.Evals.eval;
import static io.trialgate.Evals.identity;
import static io.trialgate.Evals.regression;
import static io.trialgate.Evals.testCase;

import io.trialgate.domain.Case;
import io.trialgate.domain.TrialRecord;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;

/** Runs small evals, one trial at a time and with no retries. */
final class Runs {
    private Runs() {}

    /** One case, which passes if the output holds "Done". */
    static Suite greeting() {
        return suite(testCase("hello", "Done"));
    }

    static Suite suite(Case only) {
        return regression("s").cases(only).grader(contains());
    }

    static Eval.Builder of(Target target) {
        return eval("e").target(target, identity("build", "1")).targetOptions(options -> options.retries(0));
    }

    static Run run(Eval.Builder eval) {
        return Trialgate.builder().build().run(eval.build(), new RunOptions().concurrency(1));
    }

    static TrialRecord trial(Eval.Builder eval) {
        return run(eval).trials().findFirst().orElseThrow();
    }

    static TrialRecord trial(Target target) {
        return trial(of(target).suite(greeting()));
    }
}
