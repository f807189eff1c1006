package io.trialgate.grader.cel;

import static java.util.Objects.requireNonNull;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelErrorCode;
import dev.cel.common.CelIssue;
import dev.cel.common.CelValidationException;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import io.trialgate.domain.CasePart;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.TrialView;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A CEL expression over the trial is true. */
final class ExpressionGrader implements Grader {
    private static final Set<CelErrorCode> NOT_THE_DATA = EnumSet.of(
            CelErrorCode.ITERATION_BUDGET_EXCEEDED, CelErrorCode.INTERNAL_ERROR, CelErrorCode.INVALID_ARGUMENT);

    private final String source;
    private final List<Variable> variables;
    private final CelAbstractSyntaxTree tree;
    private final CelRuntime.Program program;
    private final MeteredProgram metered;
    private final KeyComparisons keyComparisons;

    /** Throws an {@link IllegalArgumentException} that says what is wrong with the expression. */
    ExpressionGrader(String expression) {
        source = Words.shorten(expression.strip().replaceAll("\\s+", " "), 160);
        try {
            Variables named = Variables.in(CelSetup.COMPILER.parse(expression).getAst());
            variables = named.used();
            tree = CelSetup.COMPILER.check(named.tree()).getAst();
            program = CelSetup.RUNTIME.createProgram(tree);
            metered = new MeteredProgram(tree, program);
            keyComparisons = new KeyComparisons(tree);
        } catch (CelValidationException e) {
            throw new IllegalArgumentException(explain(e.getErrors().get(0)), e);
        } catch (CelEvaluationException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private static String explain(CelIssue issue) {
        Matcher undeclared =
                Pattern.compile("undeclared reference to '([^']+)'").matcher(issue.getMessage());
        String what = undeclared.find()
                ? Words.unknown("name", undeclared.group(1), TrialView.PARTS)
                : Words.shorten(issue.getMessage(), 200);
        int column = issue.getSourceLocation().getColumn();
        return column < 0 ? what : "near character " + (column + 1) + ": " + what;
    }

    @Override
    public Set<CasePart> reads() {
        return variables.stream()
                .flatMap(variable -> CasePart.at(Pointer.ROOT.child(variable.part())).stream())
                .collect(Collectors.toSet());
    }

    @Override
    public boolean readsState() {
        return variables.stream().anyMatch(variable -> variable.part().equals("state"));
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        Map<String, Object> bindings = new HashMap<>();
        for (Variable variable : variables) {
            bindings.put(variable.name(), CelSetup.valueOf(variable.read(trial)));
        }
        Object result;
        try {
            result = evaluate(bindings);
        } catch (StepBudget.Exceeded e) {
            throw Failure.grader(source + " takes more than " + Words.count(StepBudget.MAX_STEPS, "step")
                    + "; inside a loop, avoid searching or copying a long list or text");
        } catch (CelEvaluationException e) {
            throw classify(e, bindings);
        }
        if (!(result instanceof Boolean holds)) {
            throw Failure.grader(
                    "expected " + source + " to be true or false, found " + Words.quote(String.valueOf(result)));
        }
        return holds ? Grade.pass() : Grade.fail("expected " + source + ", found it false" + inputs(trial));
    }

    /** Starts again with the key as a number or a boolean, if it is text that is compared with one. */
    private Object evaluate(Map<String, Object> bindings) throws CelEvaluationException {
        Object key = bindings.get(KeyComparisons.KEY);
        AtomicReference<@Nullable Object> typed = new AtomicReference<>();
        try {
            Object result = metered.eval(bindings, (step, value) -> {
                if (keyComparisons.needsTypedKey(step, value)) {
                    KeyComparisons.typed(key).ifPresent(typed::set);
                }
            });
            if (typed.get() == null) {
                return result;
            }
        } catch (CelEvaluationException e) {
            if (typed.get() == null) {
                throw e;
            }
        }
        bindings.put(KeyComparisons.KEY, requireNonNull(typed.get()));
        return evaluate(bindings);
    }

    /** Evidence of the wrong shape is the target's failure. A case of the wrong shape is not. */
    private Failure classify(CelEvaluationException error, Map<String, Object> bindings) {
        if (error.getErrorCode() == CelErrorCode.ITERATION_BUDGET_EXCEEDED) {
            return Failure.grader(source + " takes more than " + Words.count(CelSetup.MAX_ITERATIONS, "iteration"));
        }
        String cause = String.valueOf(error.getMessage()).replaceFirst("^evaluation error[^ ]*( at \\S+)? ", "");
        String message = "cannot evaluate " + source + ": " + Words.shorten(cause, 200);
        return NOT_THE_DATA.contains(error.getErrorCode())
                        || !ErrorSource.isTargetsEvidence(tree, program, bindings, variables)
                ? Failure.grader(message)
                : Failure.unreadable(message);
    }

    private String inputs(TrialView trial) throws Failure {
        Set<String> shown = new LinkedHashSet<>();
        for (Variable variable : variables) {
            shown.add(
                    variable.part() + " = " + Words.shorten(variable.read(trial).toString(), 80));
        }
        return shown.isEmpty() ? "" : " with " + String.join(", ", shown);
    }
}
