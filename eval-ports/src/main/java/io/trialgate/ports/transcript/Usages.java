package io.trialgate.ports.transcript;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Json;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the usage objects of Chat Completions, Responses and Anthropic's Messages, and plain spellings. */
public final class Usages {
    private static final List<Pointer> INPUT =
            pointers("/input_tokens", "/prompt_tokens", "/input", "/prompt", "/inputTokens", "/promptTokens");
    private static final List<Pointer> OUTPUT = pointers(
            "/output_tokens", "/completion_tokens", "/output", "/completion", "/outputTokens", "/completionTokens");
    private static final List<Pointer> CACHED = pointers(
            "/input_tokens_details/cached_tokens",
            "/prompt_tokens_details/cached_tokens",
            "/cached_input_tokens",
            "/cached_input",
            "/cached_tokens");
    private static final List<Pointer> TOTAL = pointers("/total_tokens", "/total", "/tokens", "/totalTokens");
    private static final List<Pointer> CACHE_READ = pointers("/cache_read_input_tokens");
    private static final List<Pointer> CACHE_WRITTEN = pointers("/cache_creation_input_tokens");
    private static final List<Pointer> COST = pointers("/cost");
    private static final List<Pointer> TOOL_COST = pointers("/tool_cost");
    private static final BigDecimal LARGEST = BigDecimal.TEN.pow(12);
    private static final int MOST_DECIMALS = 400;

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
        // Anthropic counts cached tokens beside the input, where the others count them within it.
        long cacheRead = count(amount(usage, CACHE_READ));
        boolean beside = usage.get("prompt_tokens").isAbsent();
        long in = count(input) + (beside ? cacheRead + count(amount(usage, CACHE_WRITTEN)) : 0);
        if (input == null && output != null) {
            in = Math.max(in, count(total) - count(output));
        }
        return Optional.of(new Usage(
                in,
                Math.max(cacheRead, count(amount(usage, CACHED))),
                Math.max(count(output), count(total) - in),
                amount(usage, COST),
                amount(usage, TOOL_COST)));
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
                        || amount.compareTo(LARGEST) > 0
                        || amount.scale() > MOST_DECIMALS) {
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

    private static List<Pointer> pointers(String... pointers) {
        return Arrays.stream(pointers).map(Pointer::parse).toList();
    }
}
