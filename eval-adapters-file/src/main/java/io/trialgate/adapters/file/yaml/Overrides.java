package io.trialgate.adapters.file.yaml;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.support.json.SpecPath;

/** Applies {@code --set path=value}, whose value is YAML. */
final class Overrides {
    private Overrides() {}

    static Spec apply(Spec eval, String override) {
        int equals = override.indexOf('=');
        String path = override.substring(0, Math.max(0, equals)).strip();
        if (!SpecPath.isValid(path)) {
            throw new InvalidInputException(
                    SpecPath.OPTION, "expected path=value, such as target.model=x, but found " + Words.quote(override));
        }
        return new SpecPath(path, SpecPath.OPTION).set(eval, parse(override.substring(equals + 1)));
    }

    static Spec parse(String value) {
        return YamlSpecs.parse(value, line -> SpecPath.OPTION);
    }
}
