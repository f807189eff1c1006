package io.trialgate.adapters.openai;

import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Catches Ollama doing something else than it was asked, which it does not report. */
final class Ollama {
    /** No context is smaller, so a lower count has another cause, such as a cached prefix. */
    private static final int MIN_CONTEXT = 1000;

    private static final Pattern WORD = Pattern.compile("\\S+");
    private static final Pattern CHINESE_OR_JAPANESE = Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]");
    private static final Pattern SOUTHEAST_ASIAN = Pattern.compile("[\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}]");

    private Ollama() {}

    static void check(Value sent, Value body, @Nullable Usage usage) throws Failure {
        if (usage == null || !body.get("system_fingerprint").text().equals("fp_ollama")) {
            return;
        }
        Value limit = sent.get("max_completion_tokens");
        if (limit.isNumber() && usage.outputTokens() > limit.number().doubleValue()) {
            throw Failure.fatal("Ollama ignores max_completion_tokens; use max_tokens in parameters");
        }
        // The assistant's turns are left out, as a template may drop their reasoning.
        long fewest = sent.get("messages").items().stream()
                .filter(message -> !message.get("role").text().equals("assistant"))
                .flatMap(message -> message.get("content").oneOrMany().stream())
                .map(part -> part.isText() ? part : part.get("text"))
                .filter(Value::isText)
                .mapToLong(text -> fewestTokens(text.text()))
                .sum();
        if (usage.inputTokens() >= MIN_CONTEXT && fewest > usage.inputTokens()) {
            throw Failure.target("Ollama cut the prompt: it read " + Words.count(usage.inputTokens(), "token")
                    + " of at least " + Words.number(fewest) + "; start it with a larger OLLAMA_CONTEXT_LENGTH");
        }
    }

    /** A low estimate: a token for each word, and in scripts without spaces one for every few characters. */
    private static long fewestTokens(String text) {
        return count(WORD, text) + count(CHINESE_OR_JAPANESE, text) / 3 + count(SOUTHEAST_ASIAN, text) / 6;
    }

    private static long count(Pattern pattern, String text) {
        return pattern.matcher(text).results().count();
    }
}
