package io.trialgate.springai;

import io.trialgate.domain.Usage;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** Reads Spring AI's usage. */
final class SpringUsage {
    /** False before Spring AI 2.0. */
    private static final boolean COUNTS_CACHE =
            ClassUtils.hasMethod(org.springframework.ai.chat.metadata.Usage.class, "getCacheReadInputTokens");

    private SpringUsage() {}

    /** Null if it is all zeros, which is how Spring AI says that none was reported. */
    static @Nullable Usage read(org.springframework.ai.chat.metadata.@Nullable Usage stated) {
        if (stated == null) {
            return null;
        }
        long prompt = count(stated.getPromptTokens());
        long read = COUNTS_CACHE ? count(stated.getCacheReadInputTokens()) : 0;
        long written = COUNTS_CACHE ? count(stated.getCacheWriteInputTokens()) : 0;
        // Anthropic and Bedrock, which alone count writes to their caches, leave cached tokens out of the prompt's.
        boolean cacheIsApart = COUNTS_CACHE && (stated.getCacheWriteInputTokens() != null || read > prompt);
        long input = cacheIsApart ? prompt + read + written : prompt;
        // Gemini counts its thinking only in the total.
        long output = Math.max(count(stated.getCompletionTokens()), count(stated.getTotalTokens()) - input);
        return input + output == 0 ? null : new Usage(input, read, written, output, null, null);
    }

    private static long count(@Nullable Number tokens) {
        return tokens == null ? 0 : Math.max(0, tokens.longValue());
    }
}
