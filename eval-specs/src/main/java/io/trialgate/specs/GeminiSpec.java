package io.trialgate.specs;

import io.trialgate.domain.value.Spec;

/** The options of a model behind Google's Gemini API. */
public final class GeminiSpec extends HostedModelSpec<GeminiSpec> {
    GeminiSpec(Spec keys) {
        super(keys, GeminiSpec::new);
    }
}
