package io.trialgate.adapters.file.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EvalReader;
import io.trialgate.ports.EvalReaderProvider;
import io.trialgate.ports.Options;
import java.nio.file.Path;
import java.util.List;

/** Reads eval files that are written in YAML or JSON. */
public final class YamlEvalReaderProvider implements EvalReaderProvider {
    @Override
    public String type() {
        return "yaml";
    }

    @Override
    public EvalReader create(Options options) {
        return new Reader();
    }

    private static final class Reader implements EvalReader {
        @Override
        public Spec read(Path file, List<String> overrides) {
            Spec eval = Yaml.read(new TextFile(file, UTF_8));
            for (String override : overrides) {
                eval = Overrides.apply(eval, override);
            }
            return eval;
        }

        @Override
        public Value valueOf(String text) {
            return Overrides.parse(text).value();
        }
    }
}
