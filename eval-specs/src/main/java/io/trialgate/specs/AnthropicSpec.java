package io.trialgate.specs;

import io.trialgate.domain.value.Spec;

/** The options of a model at Anthropic, or at any server that speaks its Messages protocol. */
public final class AnthropicSpec extends HostedModelSpec<AnthropicSpec> {
    AnthropicSpec(Spec keys) {
        super(keys, AnthropicSpec::new);
    }

    /** Asks the provider to cache the tools, the system message and a conversation so far. */
    public AnthropicSpec cachingPrompts() {
        return with("prompt_cache", true);
    }

    /** The {@code anthropic-version} header. */
    public AnthropicSpec apiVersion(String date) {
        return with("api_version", date);
    }
}
