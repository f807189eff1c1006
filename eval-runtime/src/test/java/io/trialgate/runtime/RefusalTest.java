package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.draft;
import static io.trialgate.runtime.Evals.files;
import static io.trialgate.runtime.Evals.open;
import static io.trialgate.runtime.Evals.run;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RefusalTest {
    @TempDir
    Path folder;

    @Test
    void everyProblemIsReportedAtOnceWithItsLine() throws IOException {
        Files.writeString(folder.resolve("cases.csv"), "id,input,output\na,1,1\na,2,2\n");
        Path file = Files.writeString(folder.resolve("eval.yaml"), """
                name: demo
                target: {type: recorded}
                suites:
                  - name: faq
                    trails: 2
                    cases: cases.csv
                    graders: [{type: contians}]
                gate:
                  - {metric: pass_rate, min: 90}
                """);
        assertThatThrownBy(Eval.from(file)::build)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(
                        "cases.csv:3", "eval.yaml:5", "trials", "eval.yaml:7", "contains", "eval.yaml:9");
    }

    @Test
    void anEvalThatWouldCheckNothingIsRefused() {
        assertThatThrownBy(Eval.builder("demo")::build).hasMessageContainingAll("'target' is missing", "no suites");
        assertThatThrownBy(() -> run(ECHO, suite("faq"))).hasMessageContaining("no cases");
        assertThatThrownBy(() -> run(ECHO, Suite.regression("faq").cases(RIGHT)))
                .hasMessageContaining("no required grader");
    }

    @Test
    void aRefusedRunCallsNoTargetAndStoresNothing() throws IOException {
        AtomicInteger calls = new AtomicInteger();
        Eval eval = draft(Target.of(task -> calls.incrementAndGet()), suite("faq", RIGHT))
                .rule(Rule.require("rihgt"))
                .build();
        assertThatThrownBy(() -> open(folder).run(eval))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("rihgt");
        assertThat(calls).hasValue(0);
        assertThat(files(folder, "")).isEmpty();
    }

    @Test
    void aRunRefusedAfterMuchWasGradedLeavesNoBlob() throws IOException {
        String output = "x".repeat(20_000);
        Path cases = Files.write(
                folder.resolve("cases.csv"),
                Stream.concat(
                                Stream.of("id,input,expected,output"),
                                IntStream.rangeClosed(0, 1000).mapToObj(i -> i % 1000 + ",q,x," + output))
                        .toList());
        Eval eval = Eval.builder("demo")
                .target(Spec.type("recorded"))
                .suite(Suite.regression("faq").cases(cases).grader(Spec.type("contains")))
                .build();
        Path store = Files.createDirectory(folder.resolve("store"));
        assertThatThrownBy(() -> open(store).run(eval)).hasMessageContainingAll("cases.csv:1002", "used twice");
        assertThat(open(store).runs()).isEmpty();
        assertThat(files(store, "")).allMatch(file -> file.endsWith(".gitignore"));
    }

    @Test
    void aSuiteWithNoGraderIsOneProblemAndNotOneForEachCase() {
        Eval eval = Evals.eval(Evals.ECHO, Suite.regression("s").cases(Evals.numbered(100)));
        assertThatThrownBy(() -> Evals.run(eval, new RunOptions()))
                .isInstanceOfSatisfying(
                        InvalidInputException.class,
                        refusal -> assertThat(refusal.problems()).hasSize(1));
    }
}
