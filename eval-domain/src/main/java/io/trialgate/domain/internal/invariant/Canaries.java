package io.trialgate.domain.internal.invariant;

import io.trialgate.domain.Case;
import io.trialgate.domain.Change;
import io.trialgate.domain.Conversation;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.ModelDetails;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Trial;
import io.trialgate.domain.Violation;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The canaries of an eval's holdouts, which no trial of any suite may come across. */
public record Canaries(List<Canary> all) {
    private static final String RETRIEVALS = "retrievals";

    public Canaries {
        all = List.copyOf(all);
    }

    /** The trial, failed with a violation if its evidence holds a canary. */
    public Trial inspect(Case testCase, Trial trial, Evidence evidence) {
        if (all.isEmpty() || trial.sawCanary()) {
            return trial;
        }
        List<Violation> violations = new ArrayList<>(trial.violations());
        Map<String, Value> places = places(evidence);
        for (Canary canary : all) {
            // A target may repeat a canary from its own input, but a source that holds one has a copy of the holdout.
            boolean told = canary.isIn(testCase.question());
            places.entrySet().stream()
                    .filter(place -> (!told || place.getKey().equals(RETRIEVALS)) && canary.isIn(place.getValue()))
                    .findFirst()
                    .ifPresent(place -> violations.add(new Violation(
                            Violation.CANARY_SEEN,
                            "that of holdout '" + canary.suite() + "', in the target's " + place.getKey())));
        }
        return violations.size() == trial.violations().size()
                ? trial
                : new Trial(trial.number(), Status.FAILED, trial.grades(), violations, trial.effort());
    }

    /** Whether a report or an export of this case would show a canary. */
    public boolean occurIn(Case testCase) {
        return !all.isEmpty() && testCase.contents().anyMatch(this::occurIn);
    }

    /** The digest of a suite's canary; missing if it has none. */
    public Value describe(String suite) {
        return all.stream()
                .filter(canary -> canary.suite().equals(suite))
                .map(canary -> Value.of(canary.digest()))
                .findFirst()
                .orElse(Value.MISSING);
    }

    /** The value, with a digest in the place of each text that holds a canary. */
    public Value hide(Value value) {
        if (all.isEmpty() || !occurIn(value)) {
            return value;
        } else if (value.isList()) {
            return Value.list(value.items().stream().map(this::hide).toList());
        } else if (value.isObject()) {
            Value.Builder hidden = Value.object();
            value.fields()
                    .forEach((key, field) -> hidden.put(hide(Value.of(key)).text(), hide(field)));
            return hidden.build();
        }
        return Value.of("[holds a canary; SHA-256 " + Sha256.of(value) + "]");
    }

    private boolean occurIn(Value value) {
        return all.stream().anyMatch(canary -> canary.isIn(value));
    }

    /** The parts of the evidence by name. Sources come first, since a leak begins there. */
    private static Map<String, Value> places(Evidence evidence) {
        Response response = evidence.said().orElse(Response.of(null));
        List<Conversation.Reply> replies = response.conversation().replies();
        Map<String, Value> places = new LinkedHashMap<>();
        places.put(RETRIEVALS, inAllTurns(response.retrieved(), replies, Conversation.Reply::retrieved));
        places.put(
                "tool calls",
                Value.list(evidence.toolCalls().stream().map(ToolCall::toValue).toList()));
        places.put("output", inAllTurns(response.output(), replies, Conversation.Reply::output));
        places.put("transcript", response.chatForm());
        places.put("details", inAllTurns(response.details(), replies, Conversation.Reply::details));
        ModelDetails model = evidence.model();
        places.put(
                "reasoning or changes",
                Value.from(List.of(
                        model == null ? List.of() : List.of(model.reasoning(), model.revision()),
                        evidence.otherChanges().stream().map(Change::toValue).toList())));
        places.put("errors", Value.from(evidence.faults()));
        return places;
    }

    private static Value inAllTurns(
            Value last, List<Conversation.Reply> replies, Function<Conversation.Reply, Value> part) {
        return replies.isEmpty()
                ? last
                : Value.list(replies.stream()
                        .map(part)
                        .filter(each -> !each.isMissing())
                        .toList());
    }
}
