package io.trialgate.adapters.file.promptfoo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.adapters.file.yaml.Yaml;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EvalConverter;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problem;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Converts a promptfoo configuration. Public only for ServiceLoader. */
public final class PromptfooConverter implements EvalConverter {
    @Override
    public Conversion convert(Path file) {
        ConfigSecrets secrets = new ConfigSecrets();
        Findings findings = new Findings(secrets);
        ConfigFiles files = new ConfigFiles(file, findings);
        Spec config = References.resolve(read(file), files);
        Spec listed = config.get(config.get("providers").value().isAbsent() ? "targets" : "providers");
        if (listed.oneOrMany().isEmpty()) {
            throw new InvalidInputException(
                    config.location(), "this is no promptfoo configuration: it has no 'providers'");
        }
        secrets.learn(config.get("env").value());
        Settings settings = new Settings(config, findings);
        Providers providers = new Providers(config.get("env"), files, findings, secrets);
        List<Spec> tests = new Tests(files, findings).read(config);
        List<Providers.Provider> tested = providers.read(listed);
        List<Prompt> prompts = new Prompts(files, findings, secrets).read(config.get("prompts"));
        Variants variants = new Variants(tested, Cases.withAffixes(prompts, tests), findings);
        if (variants.isEmpty()) {
            findings.leaveForAllCases(
                    new Problem(listed.location(), "no provider is left with a prompt, so the eval has no target yet"));
        }

        Assertions assertions =
                new Assertions(files, findings, secrets, new JudgeAssertions(providers, findings), tested);
        List<Value> cases = new Cases(new Variables(files), assertions, variants, findings, secrets).convert(tests);
        Suites suites = new Suites(
                cases,
                findings.affectingAllCases().stream().map(Assertions::standIn).toList(),
                settings.ofSuites());

        String name = Names.of(secrets.mask(config.get("description").text()), "imported");
        Map<String, String> written = new LinkedHashMap<>();
        written.put(
                Conversion.EVAL_FILE,
                EvalFile.write(
                        name,
                        settings,
                        variants,
                        Tools.declared(tested),
                        suites,
                        findings.leftBehind().isEmpty()));
        written.putAll(variants.files());
        written.putAll(suites.files());
        return new Conversion(
                written, cases.size(), suites.ungraded(), variants.count(), findings.leftBehind(), findings.notes());
    }

    private static Spec read(Path file) {
        if (ConfigFiles.isScript(file.toString())) {
            throw new InvalidInputException(
                    file + " is a script, and nothing is run; save the configuration as YAML or JSON");
        }
        return Yaml.read(new TextFile(file, UTF_8));
    }
}
