package io.trialgate.adapters.openai;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import org.jspecify.annotations.Nullable;

/** Catches Ollama doing something else than it was asked, which it does not report. */
final class Ollama {
    /** No context is smaller, so a lower count has another cause, such as a cached prefix. */
    private static final int SMALLEST_CONTEXT = 1000;

    private Ollama() {}

    static void check(Value sent, Value body, @Nullable Usage usage) throws Failure {
        if (usage == null || !body.get("system_fingerprint").text().equals("fp_ollama")) {
            return;
        }
        Value limit = sent.get("max_completion_tokens");
        if (limit.isNumber() && usage.outputTokens() > limit.number().doubleValue()) {
            throw Failure.fatal("Ollama ignores max_completion_tokens; use max_tokens in parameters");
        }
        // Every word takes a token or more. The assistant's turns are left out, as a template may drop their reasoning.
        long words = sent.get("messages").items().stream()
                .filter(message -> !message.get("role").text().equals("assistant")
                        && message.get("content").isText())
                .flatMap(message -> Splitter.on(CharMatcher.whitespace())
                        .omitEmptyStrings()
                        .splitToStream(message.get("content").text()))
                .count();
        if (usage.inputTokens() >= SMALLEST_CONTEXT && words > usage.inputTokens()) {
            throw Failure.target("Ollama cut the prompt: it read " + Words.count(usage.inputTokens(), "token") + " of "
                    + Words.count(words, "word") + "; start it with a larger OLLAMA_CONTEXT_LENGTH");
        }
    }
}
