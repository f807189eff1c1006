package io.trialgate.adapters.openai;

import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;

/** Provides the {@code openai} model. */
public final class OpenAiProvider implements ModelProvider {
    @Override
    public String type() {
        return "openai";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public Model create(Options options) {
        return OpenAiModel.read(options);
    }
}
