package io.trialgate.store;

import io.trialgate.domain.Change;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Finish;
import io.trialgate.domain.ModelDetails;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Response;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Trial;
import io.trialgate.domain.Usage;
import io.trialgate.domain.Violation;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All the text of a trial as a line of JSONL: {@code {"observed": {…}, "faults": […], "notes": {…}, "violations": […], "reasons": {…}}}. The keys of the
 * first part are written in sorted order, so that with a canonical writer the stored bytes are the hashed bytes.
 */
public final class EvidenceRows {
    private EvidenceRows() {}

    /** Writes a row, and returns the fingerprint of what was observed. */
    public static Fingerprint write(JsonWriter out, String caseId, Trial trial, Evidence evidence) {
        int start = out.beginObject().name("observed").size();
        out.beginObject().field("case", caseId);
        if (evidence.response() != null) {
            out.field("response", response(evidence.response()));
        }
        Fingerprint observed =
                out.name("trial").value(trial.number()).endObject().fingerprintFrom(start);
        if (!evidence.faults().isEmpty()) {
            out.field("faults", Value.from(evidence.faults()));
        }
        out.field("notes", notes(evidence));
        if (!trial.violations().isEmpty()) {
            out.field(
                    "violations",
                    Value.from(
                            trial.violations().stream().map(Violation::detail).toList()));
        }
        Value.Builder reasons = Value.object();
        for (int i = 0; i < trial.grades().size(); i++) {
            NamedGrade each = trial.grades().get(i);
            if (!each.grade().reason().isEmpty()) {
                reasons.put(each.grader(), each.grade().reason());
            }
        }
        if (reasons.size() > 0) {
            out.field("reasons", reasons.build());
        }
        out.endObject().newLine();
        return observed;
    }

    static String caseOf(Value row) {
        return Records.text(row.get("observed"), "case");
    }

    static int trialOf(Value row) {
        return (int) Records.whole(row.get("observed"), "trial");
    }

    static Evidence read(Value row) {
        Value response = row.get("observed").get("response");
        Value notes = row.get("notes");
        return new Evidence(
                response.isMissing() ? null : readResponse(response),
                Records.texts(row.get("faults")),
                readModel(notes),
                notes.get("unfinished_tool_calls").items().stream()
                        .map(ToolCall::from)
                        .toList(),
                notes.get("other_changes").items().stream().map(Change::from).toList(),
                Records.texts(notes.get("judge_revisions")),
                notes.get("redacted").isTrue());
    }

    /** All of the evidence but its response and its faults; missing if there is no more. */
    static Value notes(Evidence evidence) {
        Value.Builder notes = Value.object();
        ModelDetails model = evidence.model();
        if (model != null) {
            notes.put("model_revision", model.revision())
                    .put("finish", model.finish() == Finish.COMPLETE ? null : Words.of(model.finish()))
                    .put("reasoning", model.reasoning().isEmpty() ? null : model.reasoning())
                    .put("cached", model.cached() ? Value.TRUE : Value.MISSING);
        }
        notes.put("unfinished_tool_calls", unlessEmpty(evidence.unfinishedCalls(), ToolCall::toValue))
                .put("other_changes", unlessEmpty(evidence.otherChanges(), Change::toValue))
                .put("judge_revisions", unlessEmpty(evidence.judgeRevisions(), Value::of))
                .put("redacted", evidence.redacted() ? Value.TRUE : Value.MISSING);
        return notes.size() == 0 ? Value.MISSING : notes.build();
    }

    private static <T> Value unlessEmpty(List<T> items, Function<T, Value> toValue) {
        return items.isEmpty()
                ? Value.MISSING
                : Value.list(items.stream().map(toValue).toList());
    }

    private static @Nullable ModelDetails readModel(Value notes) {
        return notes.get("model_revision").isMissing()
                ? null
                : new ModelDetails(
                        Records.text(notes, "model_revision"),
                        notes.get("finish").isMissing()
                                ? Finish.COMPLETE
                                : Records.constant(Finish.class, notes, "finish"),
                        notes.get("reasoning").text(),
                        notes.get("cached").isTrue());
    }

    /** The trial, with the reasons that this row holds for those of its grades that no review gave. */
    static Trial explain(Trial trial, Value row) {
        Value reasons = row.get("reasons");
        Trial detailed = trial.withDetails(i -> row.get("violations").get(i).text());
        return reasons.isMissing()
                ? detailed
                : detailed.withGrades(each -> each.grade().reason().isEmpty()
                        ? each.grade().withReason(reasons.get(each.grader()).text())
                        : each.grade());
    }

    static Value response(Response response) {
        List<ToolCall> calls = response.toolCalls();
        return Value.object()
                .put("output", response.output())
                .put("messages", response.chatForm())
                .put(
                        "tool_calls",
                        calls == null
                                ? Value.MISSING
                                : Value.list(
                                        calls.stream().map(ToolCall::toValue).toList()))
                .put("retrieved", response.retrieved())
                .put("details", response.details())
                .put("usage", response.usage() == null ? Value.MISSING : usage(response.usage()))
                .put(
                        "latency_ms",
                        response.latency() == null
                                ? Value.MISSING
                                : Value.of(response.latency().toMillis()))
                .build();
    }

    private static Response readResponse(Value response) {
        Value messages = response.get("messages");
        Value calls = response.get("tool_calls");
        return new Response(
                response.get("output"),
                messages.isMissing() ? null : Message.listFrom(messages),
                calls.isMissing()
                        ? null
                        : calls.items().stream().map(ToolCall::from).toList(),
                response.get("retrieved"),
                response.get("details"),
                readUsage(response.get("usage")),
                response.get("latency_ms").isMissing()
                        ? null
                        : Duration.ofMillis(Records.whole(response, "latency_ms")));
    }

    static Value usage(Usage usage) {
        return Value.object()
                .put("input_tokens", usage.inputTokens())
                .put("cached_input_tokens", usage.cachedInputTokens())
                .put("output_tokens", usage.outputTokens())
                .put("cost", amount(usage.cost()))
                .put("tool_cost", amount(usage.toolCost()))
                .build();
    }

    static @Nullable Usage readUsage(Value usage) {
        if (usage.isMissing()) {
            return null;
        }
        return new Usage(
                Records.whole(usage, "input_tokens"),
                Records.whole(usage, "cached_input_tokens"),
                Records.whole(usage, "output_tokens"),
                readAmount(usage.get("cost")),
                readAmount(usage.get("tool_cost")));
    }

    private static Value amount(@Nullable BigDecimal amount) {
        return amount == null ? Value.MISSING : Value.of(amount);
    }

    private static @Nullable BigDecimal readAmount(Value amount) {
        return amount.isMissing() ? null : amount.number();
    }
}
