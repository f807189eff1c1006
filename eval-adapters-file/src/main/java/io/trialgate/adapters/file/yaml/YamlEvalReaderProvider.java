package io.trialgate.adapters.file.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.EvalReader;
import io.trialgate.ports.EvalReaderProvider;
import io.trialgate.ports.Options;

/** Reads eval files that are written in YAML or JSON. */
public final class YamlEvalReaderProvider implements EvalReaderProvider {
    @Override
    public String type() {
        return "yaml";
    }

    @Override
    public EvalReader create(Options options) {
        return (file, overrides) -> {
            Spec eval = Yaml.read(new TextFile(file, UTF_8));
            for (String override : overrides) {
                eval = Overrides.apply(eval, override);
            }
            return eval;
        };
    }
}
