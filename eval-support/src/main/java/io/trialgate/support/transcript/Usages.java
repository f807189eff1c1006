package io.trialgate.support.transcript;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.json.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the usage objects of providers and frameworks, and plain spellings. */
public final class Usages {
    private static final List<Pointer> INPUT = pointers("""
            input_tokens prompt_tokens input prompt inputTokens/total inputTokens promptTokens inputTokenCount
            promptTokenCount prompt_token_count""");
    private static final List<Pointer> OUTPUT = pointers("""
            output_tokens completion_tokens output completion outputTokens/total outputTokens completionTokens
            generationTokens outputTokenCount candidatesTokenCount candidates_token_count""");
    private static final List<Pointer> TOTAL =
            pointers("total_tokens total tokens totalTokens totalTokenCount total_token_count");

    /** Cached tokens that are counted within the input. */
    private static final List<Pointer> CACHED = pointers("""
            input_tokens_details/cached_tokens prompt_tokens_details/cached_tokens cached_input_tokens cached_input
            cached_tokens prompt_cache_hit_tokens input_token_details/cache_read inputTokenDetails/cacheReadTokens
            inputTokensDetails/cachedTokens inputTokens/cacheRead cachedInputTokens cachedContentTokenCount
            cached_content_token_count nativeUsage/prompt_tokens_details/cached_tokens""");

    /** Tokens that were written to the cache, and are counted within the input. */
    private static final List<Pointer> WRITES = pointers("""
            input_tokens_details/cache_write_tokens prompt_tokens_details/cache_write_tokens cache_write_tokens
            prompt_tokens_details/cache_creation_tokens input_token_details/cache_creation
            inputTokenDetails/cacheWriteTokens inputTokensDetails/cacheWriteTokens inputTokens/cacheWrite
            nativeUsage/prompt_tokens_details/cache_write_tokens""");
    /** Anthropic and Bedrock count what they read from the cache, and wrote to it, beside the input. */
    private static final List<Pointer> CACHE_READ =
            pointers("cache_read_input_tokens cacheReadInputTokens input_cached_tokens");

    private static final List<Pointer> CACHE_WRITTEN =
            pointers("cache_creation_input_tokens cacheCreationInputTokens cacheWriteInputTokens");

    /** Gemini counts its tools' results beside the input, and thinking beside the output. */
    private static final List<Pointer> TOOL_INPUT = pointers("toolUsePromptTokenCount tool_use_prompt_token_count");

    private static final List<Pointer> THINKING = pointers("thoughtsTokenCount thoughts_token_count");
    private static final List<Pointer> COST = pointers("cost");
    private static final List<Pointer> UPSTREAM_COST = pointers("cost_details/upstream_inference_cost");
    private static final List<Pointer> TOOL_COST = pointers("tool_cost");
    private static final BigDecimal MAX_SIZE = BigDecimal.TEN.pow(12);
    private static final int MAX_DECIMALS = 400;

    private Usages() {}

    /**
     * Returns empty if nothing was reported. Whatever a total holds beyond the stated input counts as output.
     *
     * @throws IllegalArgumentException if the value is no usage, so that it is never taken for zero
     */
    public static Optional<Usage> read(Value usage) {
        if (usage.isAbsent()
                || (usage.isObject() && usage.fields().values().stream().allMatch(Value::isAbsent))) {
            return Optional.empty();
        }
        BigDecimal input = amount(usage, INPUT);
        BigDecimal output = amount(usage, OUTPUT);
        BigDecimal total = amount(usage, TOTAL);
        checkArgument(
                total != null || (input != null && output != null),
                "expected an object with input_tokens and output_tokens, prompt_tokens and completion_tokens, or total_tokens");
        long cacheRead = count(amount(usage, CACHE_READ));
        long cacheWritten = count(amount(usage, CACHE_WRITTEN));
        long cached = count(amount(usage, CACHED));
        long in = count(input) + count(amount(usage, TOOL_INPUT));
        // A gateway that adds prompt_tokens to Anthropic's counts has summed them already.
        if (usage.get("prompt_tokens").isAbsent()) {
            in += cacheRead + cacheWritten;
        }
        // Vercel's AI SDK 5 passes Anthropic's counts on under the names that it uses for the others'.
        if (cached > in && !usage.get("cachedInputTokens").isAbsent()) {
            in += cached;
        }
        long out = count(output) + count(amount(usage, THINKING));
        if (input == null && output != null) {
            in = Math.max(in, count(total) - out);
        }
        long read = Math.max(cacheRead, cached);
        // Some gateways leave the writes out of the input that they state.
        long written = Math.min(Math.max(cacheWritten, count(amount(usage, WRITES))), Math.max(0, in - read));
        return Optional.of(
                new Usage(in, read, written, Math.max(out, count(total) - in), cost(usage), amount(usage, TOOL_COST)));
    }

    /** With your own key, OpenRouter's {@code cost} is only its fee, and the provider bills the rest. */
    private static @Nullable BigDecimal cost(Value usage) {
        BigDecimal cost = amount(usage, COST);
        if (!usage.get("is_byok").isTrue()) {
            return cost;
        }
        BigDecimal upstream = amount(usage, UPSTREAM_COST);
        return upstream == null || cost == null ? upstream : cost.add(upstream);
    }

    private static long count(@Nullable BigDecimal tokens) {
        checkArgument(tokens == null || tokens.stripTrailingZeros().scale() <= 0, "%s is no count of tokens", tokens);
        return tokens == null ? 0 : tokens.longValue();
    }

    private static @Nullable BigDecimal amount(Value usage, List<Pointer> spellings) {
        for (Pointer spelling : spellings) {
            Value found = spelling.find(usage);
            if (!found.isAbsent()) {
                BigDecimal amount = number(found);
                if (amount == null
                        || amount.signum() < 0
                        || amount.compareTo(MAX_SIZE) > 0
                        || amount.scale() > MAX_DECIMALS) {
                    throw new IllegalArgumentException(
                            spelling + " is " + Words.quote(found.text()) + ", not a number from 0 to 10^12");
                }
                return amount;
            }
        }
        return null;
    }

    private static @Nullable BigDecimal number(Value value) {
        try {
            Value number = value.isText() ? Json.parse(value.text()) : value;
            return number.isNumber() ? number.number() : null;
        } catch (Json.MalformedException e) {
            return null;
        }
    }

    private static List<Pointer> pointers(String paths) {
        return Splitter.on(CharMatcher.whitespace())
                .splitToStream(paths)
                .map(path -> Pointer.parse("/" + path))
                .toList();
    }
}
