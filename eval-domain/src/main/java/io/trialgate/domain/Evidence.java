package io.trialgate.domain;

import io.trialgate.domain.value.Value;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was observed in a trial. It holds text, so it is stored apart from grades and can be deleted without them.
 *
 * @param response null if the target gave none
 * @param faults why each request or attempt that did not finish did not, oldest first
 * @param model null unless the target is a model that replied
 * @param unfinished the conversation so far, if it gave no response; its tool calls are also the last of {@code unfinishedCalls}
 * @param unfinishedCalls the tool calls that are no part of the response: those of attempts that gave none, and those that the target reported beside served ones
 * @param otherChanges what changed in the environment without a tool call, as a program can change its folder
 * @param refusedHosts the hosts that the target tried to reach, and that its sandbox kept it from
 * @param judgeRevisions the models that judged it, as their providers named them
 * @param redacted true if a secret was removed from the response, which is then no longer what the graders saw
 */
public record Evidence(
        @Nullable Response response,
        List<String> faults,
        @Nullable ModelDetails model,
        @Nullable Response unfinished,
        List<ToolCall> unfinishedCalls,
        List<Change> otherChanges,
        List<String> refusedHosts,
        List<String> judgeRevisions,
        boolean redacted) {
    public static final Evidence NONE =
            new Evidence(null, List.of(), null, null, List.of(), List.of(), List.of(), List.of(), false);

    public Evidence {
        faults = List.copyOf(faults);
        unfinishedCalls = List.copyOf(unfinishedCalls);
        otherChanges = List.copyOf(otherChanges);
        refusedHosts = List.copyOf(refusedHosts);
        judgeRevisions = List.copyOf(judgeRevisions);
    }

    /** The evidence of a target that returned this response, with nothing else observed. */
    public static Evidence of(Response response) {
        return new Evidence(response, List.of(), null, null, List.of(), List.of(), List.of(), List.of(), false);
    }

    /** A copy with one more fault. */
    public Evidence withFault(String fault) {
        return new Evidence(
                response,
                Stream.concat(faults.stream(), Stream.of(fault)).toList(),
                model,
                unfinished,
                unfinishedCalls,
                otherChanges,
                refusedHosts,
                judgeRevisions,
                redacted);
    }

    /** A copy that names the revisions of the models that judged it. */
    public Evidence withJudgeRevisions(Collection<String> revisions) {
        return new Evidence(
                response,
                faults,
                model,
                unfinished,
                unfinishedCalls,
                otherChanges,
                refusedHosts,
                List.copyOf(revisions),
                redacted);
    }

    /** All that the target said: its response, or else its unfinished conversation. */
    public Optional<Response> said() {
        return Optional.ofNullable(response != null ? response : unfinished);
    }

    /** True if the target's replies all came from the cache. */
    public boolean isCached() {
        return model != null && model.cached();
    }

    /** Every tool call that was observed, in attempts that did not finish too. */
    public List<ToolCall> toolCalls() {
        List<ToolCall> last = response == null ? null : response.toolCalls();
        return unfinishedCalls.isEmpty() && last != null
                ? last
                : Stream.concat(unfinishedCalls.stream(), last == null ? Stream.<ToolCall>of() : last.stream())
                        .toList();
    }

    /** A copy whose faults have gone through {@code cleanFault}, and all its other text through {@code clean}. */
    public Evidence redact(UnaryOperator<Value> clean, UnaryOperator<String> cleanFault) {
        UnaryOperator<String> cleanText = text -> clean.apply(Value.of(text)).text();
        Response cleaned = response == null ? null : response.mapValues(clean);
        Response cleanedUnfinished = unfinished == null ? null : unfinished.mapValues(clean);
        return new Evidence(
                cleaned,
                faults.stream().map(cleanFault).toList(),
                model == null
                        ? null
                        : new ModelDetails(
                                cleanText.apply(model.revision()),
                                model.finish(),
                                cleanText.apply(model.reasoning()),
                                model.cached(),
                                model.partlyCached()),
                cleanedUnfinished,
                unfinishedCalls.stream()
                        .map(call -> ToolCall.from(clean.apply(call.toValue())))
                        .toList(),
                otherChanges.stream()
                        .map(change -> Change.from(clean.apply(change.toValue())))
                        .toList(),
                refusedHosts.stream().map(cleanText).toList(),
                judgeRevisions.stream().map(cleanText).toList(),
                redacted || !Objects.equals(cleaned, response) || !Objects.equals(cleanedUnfinished, unfinished));
    }

    /** True if any reply of the target came from the cache. */
    public boolean hasCachedReply() {
        return model != null && (model.cached() || model.partlyCached());
    }
}
