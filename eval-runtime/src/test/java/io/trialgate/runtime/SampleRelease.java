package io.trialgate.runtime;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.value.Spec;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Model;
import io.trialgate.ports.Plugins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;

/** A made-up eval on its way to a release, which leaves a record of each step in a store. */
final class SampleRelease {
    private SampleRelease() {}

    /** Records hold where their store was, so they are made in memory and then copied. */
    static void write(Path store, Path scratch) throws IOException {
        try (Trialgate trialgate = Trialgate.builder().build()) {
            Eval eval = eval(Graders.equalTo());
            Path labels = Files.writeString(
                    scratch.resolve("labels.csv"), "input,output,label\na,pass,pass\nb,fail,fail\nc,pass,fail\n");
            trialgate.calibrations().calibrate(eval, "asking", labels);
            trialgate.check(eval);
            Run run = trialgate.run(eval, new RunOptions().holdout());
            Reviewing.label(trialgate.reviews(run), new ReviewOptions("test"));
            trialgate
                    .releases()
                    .promote(
                            trialgate.gate(run),
                            Approval.by("test")
                                    .override(
                                            "three labels calibrate no judge", Instant.parse("2999-01-01T00:00:00Z")));
            trialgate.regrade(run, eval(Graders.contains()));
            trialgate.purge(Purge.ofCase("private").by("test").because("its owner asked"));
            trialgate.copyTo(store.toString());
        }
    }

    private static Eval eval(Spec faqGrader) {
        return Evals.draft(
                        Evals.ECHO,
                        Suite.regression("faq")
                                .cases(Evals.RIGHT, Case.of("private", "a home address", "a home address"))
                                .grader(faqGrader),
                        Suite.regression("tone")
                                .cases(Case.of("polite", "pass", "pass"))
                                .grader(Reviewing.HUMAN)
                                .grader(Spec.type("asking")),
                        Evals.suite(SuiteKind.HOLDOUT, "unseen", Case.of("hidden", "maybe", "maybe")))
                .plugins(Plugins.installed().with(new JudgeTest.Asking()))
                .judge(request -> Model.Reply.of(request.messages().get(0).text()), Identity.of("model", "echo"))
                .variables(Map.of())
                .build();
    }
}
