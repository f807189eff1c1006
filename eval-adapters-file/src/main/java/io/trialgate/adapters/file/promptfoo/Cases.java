package io.trialgate.adapters.file.promptfoo;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Converts tests into cases. */
final class Cases {
    private static final Set<String> KEYS = Set.of("description", "vars", "assert", "options", "metadata", "threshold");
    private static final Set<String> OPTIONS = Set.of(
            "provider",
            "rubricPrompt",
            "factuality",
            "prefix",
            "suffix",
            "disableVarExpansion",
            "disableConversationVar",
            "runSerially");
    private static final String PREFIX = "prompt_prefix";
    private static final String SUFFIX = "prompt_suffix";

    private final Variables variables;
    private final Assertions assertions;
    private final Variants variants;
    private final Findings findings;
    private final ConfigSecrets secrets;
    private final Names ids = new Names();

    Cases(Variables variables, Assertions assertions, Variants variants, Findings findings, ConfigSecrets secrets) {
        this.variables = variables;
        this.assertions = assertions;
        this.variants = variants;
        this.findings = findings;
        this.secrets = secrets;
    }

    /** Makes room in a text prompt for the prefix and the suffix that some tests have. */
    static List<Prompt> withAffixes(List<Prompt> prompts, List<Spec> tests) {
        Function<String, Boolean> used = key -> tests.stream()
                .anyMatch(test -> !test.get("options").get(key).value().isAbsent());
        String before = used.apply("prefix") ? "{{" + PREFIX + "}}" : "";
        String after = used.apply("suffix") ? "{{" + SUFFIX + "}}" : "";
        return prompts.stream()
                .map(prompt -> prompt.isChat()
                        ? prompt
                        : prompt.with(Value.of(before + prompt.template().text() + after)))
                .toList();
    }

    List<Value> convert(List<Spec> tests) {
        List<Value> cases = new ArrayList<>();
        for (Spec test : tests) {
            List<Problem> missing = new ArrayList<>(findings.leaveOtherKeys(test, "the test's", KEYS));
            missing.addAll(findings.leaveOtherKeys(test.get("options"), "the option", OPTIONS));
            for (Value input : variables.inputs(test, e -> missing.add(findings.leave(e.problem())))) {
                cases.add(convert(test, input, new ArrayList<>(missing)));
                Variables.requireFew(cases.size(), test);
            }
        }
        return cases;
    }

    /** {@code missing} is what was left behind of this case. */
    private Value convert(Spec test, Value given, List<Problem> missing) {
        Value input = completed(test, secrets.mask(given), missing);
        Value metadata = test.get("metadata").value();
        List<Value> converted = assertions.graders(test, input, test.get("options"));
        if (secrets.areIn(Value.list(List.of(given, input, metadata, Value.list(converted))))) {
            missing.add(findings.leave(test, "the test holds a credential, which is replaced by [removed]"));
        }
        List<Value> graders = new ArrayList<>();
        // Without its transform, an assertion reads another text than it was written for, so its grade decides nothing.
        boolean transformed = Stream.of("transform", "postprocess")
                .anyMatch(key -> !test.get("options").value().get(key).isAbsent());
        converted.forEach(grader -> graders.add(transformed ? Assertions.optional(grader) : grader));
        missing.forEach(problem -> graders.add(Assertions.standIn(problem)));
        Value.Builder all = metadata.toBuilder();
        variants.echoed().forEach((field, prompt) -> all.put(field, prompt.render(input)));
        return secrets.mask(Value.object()
                .put("id", id(test, given))
                .put("input", input.fields().isEmpty() ? Value.of("none") : input)
                .put("metadata", all.size() == 0 ? Value.MISSING : all.build())
                .put("graders", Value.list(graders))
                .build());
    }

    private String id(Spec test, Value input) {
        Value description = test.get("description").value();
        String words = description.isAbsent()
                ? input.fields().values().stream().map(Value::text).collect(joining(" "))
                : description.text();
        return ids.claim(Words.shorten(secrets.mask(words), 200), "case");
    }

    /** The input with every variable that a target names. */
    private Value completed(Spec test, Value given, List<Problem> missing) {
        Value.Builder builder = given.toBuilder();
        variants.constants().forEach(builder::put);
        Map.of(PREFIX, "prefix", SUFFIX, "suffix").forEach((variable, key) -> {
            Spec affix = test.get("options").get(key);
            if (!affix.value().isAbsent() && variants.prompts().stream().anyMatch(Prompt::isChat)) {
                missing.add(findings.leave(affix, "a " + key + " for chat messages has no equivalent"));
            }
        });
        for (String variable : variants.variables()) {
            if (variable.equals(PREFIX) || variable.equals(SUFFIX)) {
                Spec affix = test.get("options").get(variable.substring("prompt_".length()));
                try {
                    builder.put(
                            variable,
                            affix.value().isAbsent() ? "" : Nunjucks.render(Nunjucks.toMustache(affix), given));
                } catch (Unsupported e) {
                    builder.put(variable, "");
                    missing.add(findings.leave(e.problem()));
                }
            } else if (!variants.constants().containsKey(variable)
                    && Nunjucks.find(variable, given).isMissing()) {
                if (variable.contains(".")) {
                    missing.add(findings.leave(test, "the test has no value for {{" + variable + "}}"));
                } else {
                    findings.note(test, "a test has no '" + variable + "', so it is empty, as in promptfoo");
                    builder.put(variable, "");
                }
            }
        }
        Value input = builder.build();
        if (variants.prompts().stream()
                .anyMatch(prompt -> !prompt.isChat() && Prompts.looksLikeChat(prompt.render(input)))) {
            missing.add(findings.leave(
                    test, "a variable holds chat messages; make them the case's input, and drop the prompt"));
        }
        return input;
    }
}
