package io.trialgate.adapters.file.promptfoo;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Gathers a configuration's tests from its lists, files and scenarios, each merged with {@code defaultTest}. */
final class Tests {
    private final ConfigFiles files;
    private final Findings findings;

    Tests(ConfigFiles files, Findings findings) {
        this.files = files;
        this.findings = findings;
    }

    List<Spec> read(Spec config) {
        List<Spec> tests = new ArrayList<>(listed(config.get("tests")));
        for (Spec scenario : orNone(() -> files.items(config.get("scenarios")))) {
            findings.leaveOtherKeys(scenario, "a scenario's", Set.of("description", "config", "tests"))
                    .forEach(findings::leaveForAllCases);
            List<Spec> own = orEmptyTest(listed(scenario.get("tests")), scenario);
            for (Spec shared : orEmptyTest(listed(scenario.get("config")), scenario)) {
                Variables.requireFew((long) tests.size() + own.size(), scenario);
                own.forEach(test -> tests.add(merge(shared, test)));
            }
        }
        List<Spec> defaults = orEmptyTest(listed(config.get("defaultTest")), config);
        if (defaults.size() > 1) {
            findings.leaveForAllCases(
                    new Problem(defaults.get(1).location(), "'defaultTest' holds more than one test"));
        }
        Spec shared = defaults.get(0).with("description", Value.NULL);
        return orEmptyTest(tests, config).stream()
                .map(test -> merge(shared, test))
                .toList();
    }

    private static List<Spec> orEmptyTest(List<Spec> tests, Spec owner) {
        return tests.isEmpty() ? List.of(Spec.object(Map.of(), owner.location())) : tests;
    }

    /** Tests that cannot be read might have failed, so the others cannot pass for them. */
    private List<Spec> orNone(Supplier<List<Spec>> reader) {
        try {
            return reader.get();
        } catch (Unsupported e) {
            findings.leaveForAllCases(e.problem());
            return List.of();
        }
    }

    private List<Spec> listed(Spec list) {
        return list.oneOrMany().stream()
                .flatMap(entry -> orNone(() -> entry(entry)).stream())
                .flatMap(test -> orNone(() -> List.of(withFiles(test))).stream())
                .toList();
    }

    private List<Spec> entry(Spec entry) {
        Spec path = entry.get("path").value().isText()
                        && entry.get("assert").value().isAbsent()
                ? entry.get("path")
                : entry;
        if (!path.value().isText()) {
            return List.of(entry);
        }
        List<Spec> tests = new ArrayList<>();
        for (Path file : files.find(path)) {
            tests.addAll(
                    ConfigFiles.isData(file)
                            ? References.resolve(ConfigFiles.data(file), files).oneOrMany()
                            : TableTests.rows(file).stream()
                                    .map(TableTests::test)
                                    .toList());
        }
        if (tests.isEmpty()) {
            throw new Unsupported(path, path.text() + " holds no test");
        }
        return tests;
    }

    /** Reads the files that hold a test's variables or assertions. */
    private Spec withFiles(Spec test) {
        if (!test.value().isObject()) {
            throw new Unsupported(test, "a test needs keys such as 'vars' and 'assert'");
        }
        Spec variables = Spec.object(Map.of(), test.location());
        for (Spec source : test.get("vars").oneOrMany()) {
            List<Spec> objects = source.value().isText()
                    ? files.find(source).stream().map(ConfigFiles::data).toList()
                    : List.of(source);
            for (Spec object : objects) {
                if (!object.value().isObject()) {
                    throw new Unsupported(object, "'vars' needs names and values");
                }
                variables = References.merge(variables, object);
            }
        }
        for (String key : List.of("options", "metadata")) {
            if (!test.get(key).value().isAbsent() && !test.get(key).value().isObject()) {
                throw new Unsupported(test.get(key), "'" + key + "' needs names and values");
            }
        }
        return test.with("vars", variables).with("assert", Spec.list(files.items(test.get("assert")), test.location()));
    }

    private static Spec merge(Spec shared, Spec own) {
        Spec merged = References.merge(shared, own);
        for (String key : List.of("vars", "options", "metadata")) {
            merged = merged.with(key, References.merge(shared.get(key), own.get(key)));
        }
        List<Spec> assertions = new ArrayList<>(shared.get("assert").oneOrMany());
        assertions.addAll(own.get("assert").oneOrMany());
        return merged.with("assert", Spec.list(assertions, own.location()));
    }
}
