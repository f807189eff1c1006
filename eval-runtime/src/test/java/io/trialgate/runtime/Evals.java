package io.trialgate.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Task;
import io.trialgate.domain.TrialRecord;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small evals, and ways to read their runs. */
final class Evals {
    static final Target ECHO = Target.of(Task::text);
    static final Case RIGHT = Case.of("right", "yes", "yes");
    static final Case WRONG = Case.of("wrong", "no", "yes");

    private Evals() {}

    static Suite suite(String name, Case... cases) {
        return suite(SuiteKind.REGRESSION, name, cases);
    }

    static Suite suite(SuiteKind kind, String name, Case... cases) {
        return Suite.of(kind, name).cases(cases).grader(Graders.equalTo());
    }

    /** Cases that an echo passes, but for every seventh. */
    static Case[] numbered(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Case.of("c" + i, "n" + i, i % 7 == 0 ? "other" : "n" + i))
                .toArray(Case[]::new);
    }

    static Eval.Builder draft(Target target, Suite... suites) {
        Eval.Builder eval = Eval.builder("demo").target(target, Identity.of("git", "3f2a1c9"));
        Stream.of(suites).forEach(eval::suite);
        return eval;
    }

    static Eval eval(Target target, Suite... suites) {
        return draft(target, suites).build();
    }

    static Run run(Target target, Suite... suites) {
        return run(eval(target, suites), new RunOptions());
    }

    static Run run(Eval eval, RunOptions options) {
        return Trialgate.builder().build().run(eval, options);
    }

    static Trialgate open(Path store) {
        return Trialgate.builder().store(store).build();
    }

    /** Such as "faq/right PASSED". */
    static List<String> statuses(Run run) {
        return run.trials().map(trial -> trial.name() + " " + trial.status()).toList();
    }

    static TrialRecord only(Run run) {
        List<TrialRecord> trials = run.trials().toList();
        assertThat(trials).hasSize(1);
        return trials.get(0);
    }

    static String export(Run run) throws IOException {
        StringWriter out = new StringWriter();
        run.export(out);
        return out.toString();
    }

    static List<Path> files(Path folder, String ending) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(
                            file -> Files.isRegularFile(file) && file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        }
    }

    static String allText(Path folder) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Path file : files(folder, "")) {
            text.append(Files.readString(file));
        }
        return text.toString();
    }
}
