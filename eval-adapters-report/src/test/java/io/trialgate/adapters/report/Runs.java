package io.trialgate.adapters.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Task;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.value.SafeText;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs in memory, of a target that answers with its input. */
final class Runs {
    static final List<String> AWKWARD = List.of(
            "</script><img src=x onerror=alert(1)>",
            "\"'><b>bold</b>",
            "=1+2",
            "]]>\0\033[2J\uffff",
            "a | b\\| c\n# heading\n\n| x |\n| - |",
            "\ud83d",
            "@octocat #12 :tada: www.example.test http://example.test kim@example.test",
            "``` ![i](//example.test/i) [l](x) *em* _em_ `");

    final Trialgate trialgate = Trialgate.builder().build();

    static Suite suite(SuiteKind kind, String name, Case... cases) {
        return Suite.of(kind, name).cases(cases).grader("same", "1", trial -> {
            String output = trial.actual().text();
            if (output.equals("undecided")) {
                return Grade.error("cannot tell");
            }
            return output.equals(trial.expected().text()) ? Grade.pass() : Grade.fail("found " + output);
        });
    }

    static Suite suite(Case... cases) {
        return suite(SuiteKind.REGRESSION, "faq", cases);
    }

    static Eval.Builder eval(Target.Answerer target, Suite... suites) {
        Eval.Builder eval = Eval.builder("demo").target(Target.of(target), Identity.of("git", "3f2a1c9"));
        Stream.of(suites).forEach(eval::suite);
        return eval;
    }

    Run of(Suite... suites) {
        return trialgate.run(eval(Task::text, suites).build());
    }

    /** One trial that passes, one that fails and one that is unresolved. */
    Run mixed() {
        return of(suite(
                Case.of("right", "yes", "yes"), Case.of("wrong", "no", "yes"), Case.of("open", "undecided", "yes")));
    }

    /** A quick run that passes after a few of its 300 cases. */
    Run early() {
        return trialgate.run(
                eval(Task::text, suite(numbered(300, i -> false)))
                        .rule(Rule.passRate().atLeast(0.5))
                        .build(),
                new RunOptions().quick(1).onCallingThread());
    }

    /** A failing case for each awkward text, which is its id, tag, input and output. */
    Run awkward() {
        return of(awkwardSuite());
    }

    /** A run of those cases for each awkward text, which is its label. */
    Run[] awkwardVariants() {
        return AWKWARD.stream()
                .map(label -> variant(label, Task::text, awkwardSuite()))
                .toArray(Run[]::new);
    }

    Run variant(String label, Target.Answerer target, Suite... suites) {
        return trialgate.run(
                eval(target, suites).build(), new RunOptions().label(label).holdout());
    }

    private static Suite awkwardSuite() {
        return suite(AWKWARD.stream()
                .map(text -> Case.builder()
                        .id(SafeText.line(text))
                        .tags(SafeText.line(text))
                        .input(text)
                        .expected("yes")
                        .build())
                .toArray(Case[]::new));
    }

    /** Cases c0, c1 and so on, of which those that are chosen fail. */
    static Case[] numbered(int count, IntPredicate fails) {
        return IntStream.range(0, count)
                .mapToObj(i -> Case.of("c" + i, "q" + i, fails.test(i) ? "other" : "q" + i))
                .toArray(Case[]::new);
    }

    String comparison(String format, Run... variants) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        trialgate
                .reports()
                .write(trialgate.compare(List.of(variants)), format, new OutputStreamWriter(bytes, UTF_8.newEncoder()));
        return bytes.toString(UTF_8);
    }

    /** Through an encoder that refuses what UTF-8 cannot hold. */
    String report(Run run, String format) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        trialgate.reports().write(run, format, new OutputStreamWriter(bytes, UTF_8.newEncoder()));
        return bytes.toString(UTF_8);
    }
}
