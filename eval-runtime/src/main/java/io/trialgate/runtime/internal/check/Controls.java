package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Case;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.health.Control;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.internal.call.ModelCalls;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Tests the graders: a reference must pass, and bad outputs, trivial ones and wrong mutants must not. */
final class Controls implements Inspection {
    private static final List<String> ACTS = List.of("tool_calls", "state", "messages");

    private final CheckContext context;
    private final ModelCalls models;
    private final ControlFigures figures = new ControlFigures();
    private final Fixtures fixtures;
    private final Mutator mutator;

    Controls(CheckContext context) throws InterruptedException {
        this.context = context;
        this.models = new ModelCalls(
                context.settings().running().concurrency(), context.eval().redactor(), Optional.empty());
        this.fixtures = new Fixtures(context);
        this.mutator = new Mutator(OtherReferences.of(context), figures);
    }

    @Override
    public void inspect(InspectedCase inspected) throws InterruptedException {
        ControlRunner controls = new ControlRunner(context, inspected, models);
        try {
            fixtures.beforeUse(controls);
            if (playAll(controls)) {
                fixtures.afterUse(controls);
            }
        } catch (Failure failure) {
            controls.found(Check.ENVIRONMENT_ERROR, "its controls could not be played", failure.getMessage());
        }
    }

    @Override
    public void finish() throws InterruptedException {
        fixtures.finish();
        figures.report(context);
    }

    /** Returns whether any control made a call. */
    private boolean playAll(ControlRunner controls) throws Failure, InterruptedException {
        Case testCase = controls.inspected().testCase();
        ControlResult idle = controls.playTwice(CaseControls.NOTHING, "an empty output");
        trivial(controls, idle);
        boolean agent = isAgent(controls, idle);
        List<Control> bad = CaseControls.bad(testCase, agent);
        for (int i = 0; i < bad.size(); i++) {
            String what = bad.size() == 1 ? "the bad output" : "bad output " + (i + 1);
            Control control = bad.get(i);
            if (figures.count("bad", controls.playTwice(control, what)).passed()) {
                controls.found(
                        Check.BAD_PASSES, what + " passes", control.output().text());
            }
        }
        Optional<Control> reference = CaseControls.reference(testCase, agent);
        boolean solved = false;
        if (reference.isPresent()) {
            solved = reference(controls, reference.get(), agent);
        } else {
            figures.countNoReference();
        }
        new GraderNeeds(context.eval(), controls).check(idle, solved);
        if (controls.asksJudges()) {
            swap(
                    controls,
                    reference
                            .map(Control::output)
                            .filter(said -> !said.isMissing())
                            .orElse(testCase.expected()),
                    bad);
        }
        return Stream.concat(reference.stream(), bad.stream())
                .anyMatch(control -> !control.steps().isEmpty());
    }

    private void trivial(ControlRunner controls, ControlResult idle) throws Failure, InterruptedException {
        List<String> passing = new ArrayList<>();
        if (figures.count("trivial", idle).passed()) {
            passing.add("an empty output with no tool calls");
        }
        for (Map.Entry<String, Control> each :
                CaseControls.effortless(controls.inspected()).entrySet()) {
            if (figures.count("trivial", controls.play(each.getValue())).passed()) {
                passing.add(each.getKey());
            }
        }
        if (!passing.isEmpty()) {
            controls.found(Check.TRIVIAL_PASSES, passing.get(0) + " passes", "");
        }
    }

    /** Returns whether it passed. */
    private boolean reference(ControlRunner controls, Control reference, boolean agent)
            throws Failure, InterruptedException {
        ControlResult showing = controls.playTwice(reference, "the reference");
        ControlGrade outcome = figures.count("reference", showing);
        if (outcome.failed() || outcome.verdict() == ControlGrade.Verdict.UNUSABLE_KEY) {
            String refused = showing.calls().stream()
                    .filter(call -> !call.succeeded() && !outcome.grader().isEmpty())
                    .findFirst()
                    .map(call -> call.signature() + " got "
                            + Words.quote(call.result().text()) + "; ")
                    .orElse("");
            controls.found(
                    Check.REFERENCE_FAILS,
                    outcome.grader().isEmpty()
                            ? "the reference breaks an invariant"
                            : "the reference does not pass " + outcome.grader(),
                    refused + outcome.reason());
        } else if (!outcome.isError()) {
            mutator.mutate(controls, reference, showing, agent);
        }
        return outcome.passed();
    }

    private static void swap(ControlRunner controls, Value good, List<Control> bad) throws InterruptedException {
        if (!good.isAbsent()) {
            controls.swap(
                    good,
                    bad.stream()
                            .map(Control::output)
                            .filter(said -> !said.text().isBlank())
                            .findFirst()
                            .orElse(CaseControls.REFUSAL.output()));
        }
    }

    private static boolean isAgent(ControlRunner controls, ControlResult idle) {
        return controls.loadedTools().isServed()
                || !controls.loadedTools().tools().isEmpty()
                || controls.loadedTools()
                        .hasInvariants(
                                controls.inspected().suite(),
                                controls.inspected().testCase())
                || ACTS.stream()
                        .anyMatch(part -> idle.read(part)
                                || controls.graders().values().stream()
                                        .anyMatch(grader -> grader.description()
                                                .get("actual")
                                                .text()
                                                .startsWith("/" + part)));
    }
}
