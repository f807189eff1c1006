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
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * All the text of a trial as a line of JSONL: {@code {"observed": {…}, "faults": […], "notes": {…}, "violations": […], "reasons": {…}}}. The keys of the
 * first part are written in sorted order, so that the stored bytes are usually the hashed bytes.
 */
public final class EvidenceRows {
    private static final String CACHE_WRITES = "cache_write_tokens";

    private EvidenceRows() {}

    /** Writes a row, and returns the fingerprint of what was observed. */
    public static Fingerprint write(JsonWriter out, String caseId, Trial trial, Evidence evidence) {
        int start = out.beginObject().name("observed").size();
        out.beginObject().field("case", caseId);
        Response response = evidence.response();
        Usage usage = response == null ? null : response.usage();
        long cacheWrites = usage == null ? 0 : usage.cacheWriteTokens();
        if (response != null) {
            out.field("response", response(cacheWrites == 0 ? response : withCacheWrites(response, 0)));
        }
        Fingerprint observed =
                out.name("trial").value(trial.number()).endObject().fingerprintFrom(start);
        // Cache writes stand outside what is hashed, as promotions hold digests of recorded outputs without them.
        if (cacheWrites > 0) {
            out.field(CACHE_WRITES, Value.of(cacheWrites));
        }
        if (!evidence.faults().isEmpty()) {
            out.field("faults", Value.from(evidence.faults()));
        }
        out.field("notes", notes(evidence));
        if (!trial.violations().isEmpty()) {
            out.field("violations", Values.list(trial.violations(), each -> Value.of(each.detail())));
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

        Value notes = row.get("notes");
        return new Evidence(
                Values.readOptional(
                        row.get("observed").get("response"),
                        response -> withCacheWrites(readResponse(response), readCacheWrites(row))),
                Records.texts(row.get("faults")),
                readModel(notes),
                Values.readOptional(notes.get("unfinished"), EvidenceRows::readResponse),
                Values.readList(notes.get("unfinished_tool_calls"), ToolCall::from),
                Values.readList(notes.get("other_changes"), Change::from),
                Records.texts(notes.get("refused_hosts")),
                Records.texts(notes.get("judge_revisions")),
                notes.get("redacted").isTrue());
    }

    /** The evidence other than the response and the faults; missing if there is none. */
    static Value notes(Evidence evidence) {
        Value.Builder notes = Value.object();
        ModelDetails model = evidence.model();
        if (model != null) {
            notes.put("model_revision", model.revision())
                    .put("finish", model.finish() == Finish.COMPLETE ? null : Words.of(model.finish()))
                    .put("reasoning", model.reasoning().isEmpty() ? null : model.reasoning())
                    .put("cached", Values.flag(model.cached()))
                    .put("partly_cached", Values.flag(model.partlyCached()));
        }
        notes.put("unfinished", Values.unlessNull(evidence.unfinished(), EvidenceRows::response))
                .put("unfinished_tool_calls", Values.unlessEmpty(evidence.unfinishedCalls(), ToolCall::toValue))
                .put("other_changes", Values.unlessEmpty(evidence.otherChanges(), Change::toValue))
                .put("refused_hosts", Values.unlessEmpty(evidence.refusedHosts(), Value::of))
                .put("judge_revisions", Values.unlessEmpty(evidence.judgeRevisions(), Value::of))
                .put("redacted", Values.flag(evidence.redacted()));
        return notes.size() == 0 ? Value.MISSING : notes.build();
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
                        notes.get("cached").isTrue(),
                        notes.get("partly_cached").isTrue());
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
        return ConversationJson.write(
                        response.conversation(),
                        Value.object()
                                .put("output", response.output())
                                .put("messages", response.chatForm())
                                .put(
                                        "tool_calls",
                                        Values.unlessNull(
                                                response.toolCalls(), calls -> Values.list(calls, ToolCall::toValue)))
                                .put("retrieved", response.retrieved())
                                .put("details", response.details())
                                .put("usage", Values.unlessNull(response.usage(), EvidenceRows::usage))
                                .put("latency_ms", millis(response.latency()))
                                .put("ttft_ms", millis(response.firstToken())))
                .build();
    }

    static Value millis(@Nullable Duration time) {
        return Values.unlessNull(time, known -> Value.of(known.toMillis()));
    }

    static @Nullable Duration readMillis(Value record, String key) {
        return record.get(key).isMissing() ? null : Duration.ofMillis(Records.whole(record, key));
    }

    private static Response readResponse(Value response) {

        return new Response(
                response.get("output"),
                Values.readOptional(response.get("messages"), Message::listFrom),
                Values.readOptional(response.get("tool_calls"), calls -> Values.readList(calls, ToolCall::from)),
                response.get("retrieved"),
                response.get("details"),
                readUsage(response.get("usage")),
                readMillis(response, "latency_ms"),
                readMillis(response, "ttft_ms"),
                ConversationJson.read(response));
    }

    private static Response withCacheWrites(Response response, long tokens) {
        Usage usage = response.usage();
        return usage == null || usage.cacheWriteTokens() == tokens
                ? response
                : response.withUsage(usage.withCacheWrites(tokens));
    }

    private static long readCacheWrites(Value holder) {
        return holder.get(CACHE_WRITES).isMissing() ? 0 : Records.whole(holder, CACHE_WRITES);
    }

    static Value usage(Usage usage) {
        return Value.object()
                .put("input_tokens", usage.inputTokens())
                .put("cached_input_tokens", usage.cachedInputTokens())
                .put(CACHE_WRITES, usage.cacheWriteTokens() == 0 ? Value.MISSING : Value.of(usage.cacheWriteTokens()))
                .put("output_tokens", usage.outputTokens())
                .put("cost", Values.unlessNull(usage.cost(), Value::of))
                .put("tool_cost", Values.unlessNull(usage.toolCost(), Value::of))
                .build();
    }

    static @Nullable Usage readUsage(Value usage) {
        if (usage.isMissing()) {
            return null;
        }
        return new Usage(
                Records.whole(usage, "input_tokens"),
                Records.whole(usage, "cached_input_tokens"),
                readCacheWrites(usage),
                Records.whole(usage, "output_tokens"),
                Values.readOptional(usage.get("cost"), Value::number),
                Values.readOptional(usage.get("tool_cost"), Value::number));
    }
}
