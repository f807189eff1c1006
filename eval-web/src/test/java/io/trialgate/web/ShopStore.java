package io.trialgate.web;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.SuiteKind;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Approval;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** A served store with a promoted run, and a later one in which 60 of 120 numbered cases and all the others regress. */
final class ShopStore implements AutoCloseable {
    static final String MARKUP = "</main><img src=x onerror=alert(1)>\"'";
    static final String ODD_ID = "a/b?c=d&e#f +%2e 違";
    static final String EVAL = "shop";

    final Trialgate trialgate;
    final Run good;
    final Run bad;
    final WebServer server;

    ShopStore(Path folder) throws IOException {
        trialgate = Trialgate.builder().store(folder).build();
        good = trialgate.run(
                eval("1", task -> "right: " + task.text()),
                new RunOptions().label("good").holdout());
        trialgate.releases().promote(good, Approval.by("owner"));
        bad = trialgate.run(
                eval("2", task -> (task.text().matches("q\\d*[02468]") ? "right: " : "wrong: ") + task.text()),
                new RunOptions().label(MARKUP).holdout().baseline(good));
        server = WebServer.start(trialgate, 0);
    }

    static Suite graded(Suite suite) {
        return suite.grader(
                "right",
                "1",
                trial -> trial.actual().text().startsWith("right")
                        ? Grade.pass()
                        : Grade.fail("found " + trial.actual().text()));
    }

    static Case[] numbered(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Case.of("c" + i, "q" + i, "right"))
                .toArray(Case[]::new);
    }

    private static Eval eval(String build, Target.Answerer target) {
        Case odd = Case.builder().id(ODD_ID).tags(MARKUP).input(MARKUP).build();
        return Eval.builder(EVAL)
                .target(Target.of(target), Identity.of("build", build))
                .suite(graded(Suite.regression("faq").cases(numbered(120))))
                .suite(graded(Suite.regression("odd").cases(odd, Case.of(MARKUP, "markup", "right"))))
                .suite(graded(Suite.of(SuiteKind.HOLDOUT, "unseen").cases(Case.of("h", "hidden-holdout", "right"))))
                .suite(graded(Suite.regression("personal")
                        .sensitivity("personal")
                        .cases(Case.of("p", "hidden-personal", "right"))))
                .build();
    }

    @Override
    public void close() {
        server.close();
        trialgate.close();
    }
}
