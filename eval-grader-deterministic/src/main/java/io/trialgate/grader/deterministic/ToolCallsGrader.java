package io.trialgate.grader.deterministic;

import com.google.common.collect.Iterables;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import io.trialgate.support.transcript.Transcript;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The successful tool calls match the expected ones, one to one. */
final class ToolCallsGrader implements BuiltInGrader {
    private final Set<String> only;
    private final boolean ordered;
    private final boolean allowExtra;
    private final boolean alternatives;
    private final String argumentsKey;

    ToolCallsGrader(Options options) {
        only = Set.copyOf(options.texts("only"));
        if (options.has("only") && only.isEmpty()) {
            options.problem("only", "'only' names no tool, so nothing would be checked");
        }
        ordered = options.flag("ordered", false);
        allowExtra = options.flag("allow_extra", false);
        alternatives = options.flag("alternatives", false);
        argumentsKey = options.text("arguments_key", "arguments");
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        List<ComparedCall> expected = expected(trial);
        List<ComparedCall> made = made(trial);
        if (!only.isEmpty()) {
            refuseMisspeltOnly(expected, made);
            expected.removeIf(call -> !only.contains(call.name()));
            made.removeIf(call -> !only.contains(call.name()));
        }
        // An empty key means "no calls", also where extra ones are allowed: otherwise it would check nothing.
        boolean tooMany = made.size() > expected.size() && (!allowExtra || expected.isEmpty());
        int inOrder = metInOrder(expected, made);
        if (inOrder == expected.size() && inOrder <= BipartiteMatching.MAX_EXPECTED && !tooMany) {
            return Grade.pass();
        }
        BipartiteMatching<ComparedCall> pairing = BipartiteMatching.of(expected, made, this::meets);
        if (!pairing.missing().isEmpty() || tooMany) {
            return Grade.fail(mismatch(pairing.missing(), pairing.extra()));
        }
        return ordered
                ? Grade.fail("expected " + expected.get(inOrder).show() + " after "
                        + expected.get(inOrder - 1).show() + ", found it only before")
                : Grade.pass();
    }

    private List<ComparedCall> expected(TrialView trial) throws Failure {
        Value key = AnswerKeys.json(trial.expected(), trial);
        if (!key.isList() && !key.isObject()) {
            throw AnswerKeys.unusable("a list of calls", key);
        }
        if (Transcript.isChat(key) && !alternatives) {
            try {
                return ComparedCall.successful(key);
            } catch (IllegalArgumentException e) {
                throw Failure.grader("the answer key is unusable: " + e.getMessage());
            }
        }
        List<ComparedCall> calls = new ArrayList<>();
        for (Value item : key.oneOrMany()) {
            calls.add(
                    alternatives
                            ? ComparedCall.withAlternatives(item, argumentsKey)
                            : ComparedCall.expected(item, argumentsKey));
        }
        return calls;
    }

    private List<ComparedCall> made(TrialView trial) throws Failure {
        Value actual = trial.json(trial.actual());
        if (!actual.isList() && !actual.isObject()) {
            throw Failure.unreadable("expected tool calls, found " + Reasons.show(actual));
        }
        try {
            return ComparedCall.successful(actual);
        } catch (IllegalArgumentException e) {
            throw Failure.unreadable("expected tool calls, but " + e.getMessage());
        }
    }

    /** A typo in {@code only} would leave nothing to compare, and so pass every trial. */
    private void refuseMisspeltOnly(List<ComparedCall> expected, List<ComparedCall> made) throws Failure {
        Set<String> unseen = new HashSet<>(only);
        Iterables.concat(expected, made).forEach(call -> unseen.remove(call.name()));
        for (ComparedCall call : expected) {
            for (String name : unseen) {
                if (!only.contains(call.name()) && looksMisspelt(name, call.name())) {
                    throw Failure.grader("'only' names " + Words.quote(name) + ", and the answer key has "
                            + Words.quote(call.name()) + "; correct one of them");
                }
            }
        }
    }

    /** Real tools differ in their first letter, a plural or a version, as get and set, or v1 and v2. */
    private static boolean looksMisspelt(String name, String other) {
        return name.regionMatches(true, 0, other, 0, 1)
                && Words.typos(name, other) <= 1
                && !name.replaceAll("\\d|s$", "").equals(other.replaceAll("\\d|s$", ""));
    }

    private boolean meets(ComparedCall wanted, ComparedCall made) {
        return wanted.name().equals(made.name())
                && (wanted.arguments().isMissing()
                        || (alternatives
                                ? Alternatives.between(wanted.arguments(), made.arguments()) == null
                                : wanted.arguments().equals(made.arguments())));
    }

    private JsonComparison.@Nullable Difference between(Value wanted, Value made) throws Failure {
        return alternatives ? Alternatives.between(wanted, made) : JsonComparison.EXACT.between(wanted, made);
    }

    private int metInOrder(List<ComparedCall> expected, List<ComparedCall> made) {
        int met = 0;
        for (ComparedCall call : made) {
            if (met < expected.size() && meets(expected.get(met), call)) {
                met++;
            }
        }
        return met;
    }

    private String mismatch(List<ComparedCall> missing, List<ComparedCall> extra) throws Failure {
        if (missing.isEmpty()) {
            return "expected no other call, found " + Reasons.some(extra, ComparedCall::show);
        }
        ComparedCall wanted = missing.get(0);
        for (ComparedCall near : extra) {
            JsonComparison.Difference difference =
                    near.name().equals(wanted.name()) ? between(wanted.arguments(), near.arguments()) : null;
            if (difference != null) {
                return "the arguments of " + Words.shorten(wanted.name(), 64) + " differ, " + difference.reason();
            }
        }
        return "expected " + Reasons.some(missing, ComparedCall::show) + ", found "
                + (extra.isEmpty() ? "no such successful call" : Reasons.some(extra, ComparedCall::show));
    }
}
