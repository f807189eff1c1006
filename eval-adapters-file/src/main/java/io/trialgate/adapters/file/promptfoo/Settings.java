package io.trialgate.adapters.file.promptfoo;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Problem;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the keys at the top of a configuration that are no prompts, providers or tests. */
final class Settings {
    private static final Set<String> READ = Set.of(
            "$schema",
            "description",
            "prompts",
            "providers",
            "targets",
            "tests",
            "scenarios",
            "defaultTest",
            "env",
            "evaluateOptions",
            "commandLineOptions",
            "assertionTemplates",
            "definitions",
            "$defs");
    /** These only say how promptfoo shows, keeps or paces its results. */
    private static final Pattern PRESENTATION = Pattern.compile(
            "outputPath|output|sharing|share|writeLatestResults|write|tags|metadata|derivedMetrics|cache|showProgressBar|progressBar|table|verbose|delay");

    private final Value.Builder suite = Value.object();
    private Value concurrency = Value.MISSING;

    Settings(Spec config, Findings findings) {
        for (String key : config.value().fields().keySet()) {
            if (!READ.contains(key)) {
                other(key, config.get(key), findings);
            }
        }
        for (Spec options : List.of(config.get("evaluateOptions"), config.get("commandLineOptions"))) {
            options.value().fields().forEach((key, value) -> {
                switch (value.text().matches("[1-9]\\d{0,8}") ? key : "") {
                    case "maxConcurrency" -> concurrency = value;
                    case "repeat" -> suite.put("trials", value);
                    case "timeoutMs" -> suite.put("timeout", value.text() + "ms");
                    default -> other(key, options.get(key), findings);
                }
            });
        }
    }

    private static void other(String key, Spec value, Findings findings) {
        if (PRESENTATION.matcher(key).matches()) {
            findings.note(value, "'" + key + "' changes no result, and is left out");
        } else {
            findings.leaveForAllCases(new Problem(value.location(), "'" + key + "' has no equivalent"));
        }
    }

    Value concurrency() {
        return concurrency;
    }

    /** The keys that each suite gets. */
    Value ofSuites() {
        return suite.build();
    }
}
