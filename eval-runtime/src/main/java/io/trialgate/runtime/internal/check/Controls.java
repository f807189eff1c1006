package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Case;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.health.Control;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Tests the graders: a reference must pass, and bad outputs, trivial ones and wrong mutants must not. */
final class Controls implements Inspection {
    private static final List<String> ACTS = List.of("tool_calls", "state", "messages");

    private final Checkup checkup;
    private final JudgeLine line = new JudgeLine();
    private final ControlFigures figures = new ControlFigures();
    private final Fixtures fixtures;
    private final Mutator mutator;

    Controls(Checkup checkup) throws InterruptedException {
        this.checkup = checkup;
        this.fixtures = new Fixtures(checkup);
        this.mutator = new Mutator(Donors.of(checkup), figures);
    }

    @Override
    public void inspect(Specimen specimen) throws InterruptedException {
        Bench bench = new Bench(checkup, specimen, line);
        try {
            fixtures.beforeUse(bench);
            if (playAll(bench)) {
                fixtures.afterUse(bench);
            }
        } catch (Failure failure) {
            bench.found(Check.ENVIRONMENT_ERROR, "its controls could not be played", failure.getMessage());
        }
    }

    @Override
    public void finish() throws InterruptedException {
        fixtures.finish();
        figures.report(checkup);
    }

    /** Returns whether any control made a call. */
    private boolean playAll(Bench bench) throws Failure, InterruptedException {
        Case testCase = bench.specimen().testCase();
        Showing idle = bench.playTwice(Scripts.NOTHING, "an empty output");
        trivial(bench, idle);
        boolean agent = isAgent(bench, idle);
        List<Control> bad = Scripts.bad(testCase, agent);
        for (int i = 0; i < bad.size(); i++) {
            String what = bad.size() == 1 ? "the bad output" : "bad output " + (i + 1);
            Control control = bad.get(i);
            if (figures.count("bad", bench.playTwice(control, what)).passed()) {
                bench.found(Check.BAD_PASSES, what + " passes", control.output().text());
            }
        }
        Optional<Control> reference = Scripts.reference(testCase, agent);
        boolean solved = false;
        if (reference.isPresent()) {
            solved = reference(bench, reference.get(), agent);
        } else {
            figures.countNoReference();
        }
        new Offers(checkup.eval(), bench).check(idle, solved);
        if (bench.asksJudges()) {
            swap(
                    bench,
                    reference
                            .map(Control::output)
                            .filter(said -> !said.isMissing())
                            .orElse(testCase.expected()),
                    bad);
        }
        return Stream.concat(reference.stream(), bad.stream())
                .anyMatch(control -> !control.steps().isEmpty());
    }

    private void trivial(Bench bench, Showing idle) throws Failure, InterruptedException {
        List<String> passing = new ArrayList<>();
        if (figures.count("trivial", idle).passed()) {
            passing.add("an empty output with no tool calls");
        }
        for (Map.Entry<String, Control> each :
                Scripts.effortless(bench.specimen()).entrySet()) {
            if (figures.count("trivial", bench.play(each.getValue())).passed()) {
                passing.add(each.getKey());
            }
        }
        if (!passing.isEmpty()) {
            bench.found(Check.TRIVIAL_PASSES, passing.get(0) + " passes", "");
        }
    }

    /** Returns whether it passed. */
    private boolean reference(Bench bench, Control reference, boolean agent) throws Failure, InterruptedException {
        Showing showing = bench.playTwice(reference, "the reference");
        Mark outcome = figures.count("reference", showing);
        if (outcome.failed() || outcome.verdict() == Mark.Verdict.UNUSABLE_KEY) {
            String refused = showing.calls().stream()
                    .filter(call -> !call.succeeded() && !outcome.grader().isEmpty())
                    .findFirst()
                    .map(call -> call.signature() + " got "
                            + Words.quote(call.result().text()) + "; ")
                    .orElse("");
            bench.found(
                    Check.REFERENCE_FAILS,
                    outcome.grader().isEmpty()
                            ? "the reference breaks an invariant"
                            : "the reference does not pass " + outcome.grader(),
                    refused + outcome.reason());
        } else if (!outcome.isError()) {
            mutator.mutate(bench, reference, showing, agent);
        }
        return outcome.passed();
    }

    private static void swap(Bench bench, Value good, List<Control> bad) throws InterruptedException {
        if (!good.isAbsent()) {
            bench.swap(
                    good,
                    bad.stream()
                            .map(Control::output)
                            .filter(said -> !said.text().isBlank())
                            .findFirst()
                            .orElse(Scripts.REFUSAL.output()));
        }
    }

    private static boolean isAgent(Bench bench, Showing idle) {
        return bench.toolbox().isServed()
                || !bench.toolbox().tools().isEmpty()
                || bench.toolbox()
                        .hasInvariants(
                                bench.specimen().suite(), bench.specimen().testCase())
                || ACTS.stream()
                        .anyMatch(part -> idle.read(part)
                                || bench.graders().values().stream()
                                        .anyMatch(grader -> grader.description()
                                                .get("actual")
                                                .text()
                                                .startsWith("/" + part)));
    }
}
