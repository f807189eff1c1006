package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Case;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.internal.health.Control;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.call.RateLimiters;
import io.trialgate.runtime.internal.trial.ControlReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Tests the graders: a reference must pass, and bad outputs, trivial ones and wrong mutants must not. */
final class Controls implements Inspection {
    private static final List<String> ACTION_PARTS = List.of("tool_calls", "state", "messages");

    private final CheckContext context;
    private final ModelCalls models;
    private final ControlFigures figures = new ControlFigures();
    private final FixtureStability fixtures;
    private final Mutator mutator;

    Controls(CheckContext context) throws InterruptedException {
        this.context = context;
        this.models = new ModelCalls(
                context.settings().running().concurrency(),
                new RateLimiters(),
                context.eval().redactor(),
                Optional.empty());
        this.fixtures = new FixtureStability(context);
        this.mutator = new Mutator(ReferencePool.of(context), figures);
    }

    @Override
    public void inspect(InspectedCase inspected) throws InterruptedException {
        ControlRunner controls = new ControlRunner(context, inspected, models);
        try {
            fixtures.beforeUse(controls);
            if (gradeAll(controls)) {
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

    /** Returns true if any control made a tool call. */
    private boolean gradeAll(ControlRunner controls) throws Failure, InterruptedException {
        Case testCase = controls.inspected().testCase();
        boolean gradedEarlier = false;
        boolean callsGradedEarlier = false;
        for (GradedReply earlier : GradedReply.earlier(controls.inspected())) {
            gradedEarlier |= earlier.graders().anyRequired();
            callsGradedEarlier |= playEarlier(controls.at(earlier));
        }
        ControlResult emptyResult = controls.gradeTwice(CaseControls.NOTHING, "an empty output");
        // A conversation that is graded in its earlier turns may end with any reply.
        if (!gradedEarlier || controls.reply().hasOwnDemands()) {
            gradeTrivial(controls, emptyResult);
        }
        boolean agent = callsGradedEarlier || isAgent(controls, emptyResult);
        List<Control> bad = ControlReader.bad(testCase, agent);
        for (int i = 0; i < bad.size(); i++) {
            String what = bad.size() == 1 ? "the bad output" : "bad output " + (i + 1);
            Control control = bad.get(i);
            ControlResult result = controls.gradeTwice(control, what);
            if (figures.count("bad", callsGradedEarlier && !control.steps().isEmpty() ? result.undecided() : result)
                    .passed()) {
                controls.found(
                        Check.BAD_PASSES, what + " passes", control.output().text());
            }
        }
        Optional<Control> reference = ControlReader.reference(testCase, agent);
        boolean solved = false;
        if (reference.isPresent()) {
            solved = playReference(controls.forReference(), reference.get(), agent, callsGradedEarlier);
        } else {
            figures.countNoReference();
        }
        new GraderNeeds(context.eval(), controls).check(emptyResult, solved);
        if (controls.asksJudges()) {
            compareInBothOrders(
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

    /** Tests the graders of a turn before the last. Returns true if they read what the target did. */
    private boolean playEarlier(ControlRunner controls) throws Failure, InterruptedException {
        ControlResult emptyResult = controls.gradeTwice(CaseControls.NOTHING, "an empty output");
        if (controls.reply().graders().anyRequired()) {
            gradeTrivial(controls, emptyResult);
        }
        new GraderNeeds(context.eval(), controls).check(emptyResult, false);
        if (controls.asksJudges()) {
            compareInBothOrders(controls, controls.reply().asked().expected(), List.of());
        }
        return readsActions(controls, emptyResult);
    }

    private void gradeTrivial(ControlRunner controls, ControlResult emptyResult) throws Failure, InterruptedException {
        List<String> passing = new ArrayList<>();
        if (figures.count("trivial", emptyResult).passed()) {
            passing.add("an empty output with no tool calls");
        }
        for (Map.Entry<String, Control> each :
                CaseControls.trivialOutputs(controls.reply()).entrySet()) {
            if (figures.count("trivial", controls.play(each.getValue())).passed()) {
                passing.add(each.getKey());
            }
        }
        if (!passing.isEmpty()) {
            controls.found(
                    Check.TRIVIAL_PASSES,
                    passing.get(0) + " passes" + controls.reply().where(),
                    "");
        }
    }

    /** Returns true if the reference passed. */
    private boolean playReference(ControlRunner controls, Control reference, boolean agent, boolean callsGradedEarlier)
            throws Failure, InterruptedException {
        ControlResult result = controls.gradeTwice(reference, "the reference");
        ControlGrade outcome = figures.count("reference", result);
        if (outcome.failed() || outcome.verdict() == ControlGrade.Verdict.UNUSABLE_KEY) {
            String refused = result.calls().stream()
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
            mutator.mutate(controls, reference, result, agent, callsGradedEarlier);
        }
        return outcome.passed();
    }

    private static void compareInBothOrders(ControlRunner controls, Value good, List<Control> bad)
            throws InterruptedException {
        if (!good.isAbsent()) {
            controls.compareInBothOrders(
                    good,
                    bad.stream()
                            .map(Control::output)
                            .filter(said -> !said.text().isBlank())
                            .findFirst()
                            .orElse(CaseControls.REFUSAL.output()));
        }
    }

    private static boolean isAgent(ControlRunner controls, ControlResult emptyResult) {
        return controls.loadedTools().offersTools()
                || !controls.loadedTools().tools().isEmpty()
                || controls.loadedTools()
                        .hasInvariants(
                                controls.inspected().suite(),
                                controls.inspected().testCase())
                || readsActions(controls, emptyResult);
    }

    private static boolean readsActions(ControlRunner controls, ControlResult emptyResult) {
        return ACTION_PARTS.stream()
                .anyMatch(part -> emptyResult.read(part)
                        || controls.graders().values().stream()
                                .anyMatch(grader -> grader.description()
                                        .get("actual")
                                        .text()
                                        .startsWith("/" + part)));
    }
}
