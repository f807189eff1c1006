package com.example.shop;

import io.trialgate.domain.Case;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.util.List;
import java.util.stream.IntStream;

/** Made-up evals. These tests are in a package of their own, so that their frames count as a user's. */
final class Shop {
    static final Identity BUILD = Identity.of("git", "1");

    private Shop() {}

    /** Cases whose inputs are "q0", "q1" and so on, and whose answer is "yes". */
    static List<Case> cases(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Case.of("c" + i, "q" + i, "yes"))
                .toList();
    }

    static Suite suite(int count) {
        return Suite.regression("faq").cases(cases(count));
    }

    static Eval.Builder eval(Target.Answerer target, Suite suite) {
        return Eval.builder("shop").target(Target.of(target), BUILD).suite(suite);
    }

    static Run run(Eval.Builder eval, RunOptions options) {
        return Trialgate.builder().build().run(eval.build(), options);
    }

    static TrialRecord only(Eval.Builder eval) {
        return run(eval, new RunOptions()).trials().findFirst().orElseThrow();
    }

    static List<Status> statuses(Run run) {
        return run.trials().map(TrialRecord::status).toList();
    }
}
