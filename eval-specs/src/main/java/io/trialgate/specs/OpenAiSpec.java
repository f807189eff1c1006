package io.trialgate.specs;

import io.trialgate.domain.value.Spec;

/** The options of a model at OpenAI, or at any server that speaks its protocols. */
public final class OpenAiSpec extends HostedModelSpec<OpenAiSpec> {
    OpenAiSpec(Spec keys) {
        super(keys, OpenAiSpec::new);
    }

    /** Uses Chat Completions, which is the default everywhere but at OpenAI. */
    public OpenAiSpec chatApi() {
        return with("api", "chat");
    }

    /** Uses the Responses API, which is the default at OpenAI. */
    public OpenAiSpec responsesApi() {
        return with("api", "responses");
    }

    /** Azure's {@code api-version}. */
    public OpenAiSpec apiVersion(String version) {
        return with("api_version", version);
    }
}
