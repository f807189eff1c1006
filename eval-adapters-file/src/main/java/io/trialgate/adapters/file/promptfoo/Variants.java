package io.trialgate.adapters.file.promptfoo;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The targets that the providers and the prompts make together, and the files that they need. */
final class Variants {
    /** Stands in where no provider or no prompt could be converted. It is a program that always fails. */
    private static final Value NO_TARGET = Value.object()
            .put("type", "command")
            .put("command", Value.from(List.of("false")))
            .build();

    private static final int MAX_COUNT = 100;

    private final List<Providers.Provider> providers;
    private final List<Prompt> prompts;
    private final Map<String, String> files = new LinkedHashMap<>();
    private final Map<Value, String> schemaFiles = new HashMap<>();
    private final Map<String, String> constants = new LinkedHashMap<>();
    private final Set<String> variables = new LinkedHashSet<>();
    private final List<Value> targets = new ArrayList<>();
    private final Map<String, Prompt> echoed = new LinkedHashMap<>();
    private final boolean chat;

    Variants(List<Providers.Provider> providers, List<Prompt> given, Findings findings) {
        this.providers = providers;
        this.chat = given.stream().anyMatch(Prompt::isChat);
        this.prompts = given.stream().map(this::withVariable).toList();
        for (Prompt prompt : prompts) {
            variables.addAll(prompt.variables());
            if (providers.isEmpty() || providers.stream().anyMatch(Providers.Provider::isModel)) {
                files.put(
                        file(prompt),
                        chat
                                ? YamlWriter.write(prompt.messages())
                                : prompt.template().text());
            }
        }
        for (Providers.Provider provider : providers) {
            List<Prompt> taken =
                    new ArrayList<>(prompts.stream().filter(provider::takes).toList());
            if (!provider.block().get("system").isMissing() && taken.removeIf(Prompt::hasSystemMessage)) {
                findings.leave(
                        provider.source(), "this provider has instructions, and a prompt has a system message too");
                continue;
            }
            if (taken.isEmpty() && !prompts.isEmpty()) {
                findings.leave(provider.source().get("prompts"), "no prompt has a label that this provider lists");
            }
            taken.forEach(prompt -> targets.add(target(provider, prompt)));
        }
        if (targets.size() > MAX_COUNT) {
            findings.leave(
                    providers.get(0).source(),
                    "the providers and prompts make more than " + MAX_COUNT + " variants, so there is no matrix");
        }
    }

    /** An eval refuses a prompt that uses nothing of the input, so the text of such a prompt becomes a part of each input. */
    private Prompt withVariable(Prompt prompt) {
        if (!prompt.variables().isEmpty()) {
            return prompt;
        }
        String variable = "fixed_" + prompt.name().replace('-', '_');
        constants.put(variable, prompt.lastText());
        return prompt.withLastText("{{" + variable + "}}");
    }

    private String file(Prompt prompt) {
        return "prompts/" + prompt.name() + (chat ? ".yaml" : ".txt");
    }

    private String promptKey() {
        return chat ? "messages" : "prompt_file";
    }

    private Value target(Providers.Provider provider, Prompt prompt) {
        if (provider.isModel()) {
            return model(provider).toBuilder().put(promptKey(), file(prompt)).build();
        }
        Value.Builder target = provider.block().toBuilder();
        if (provider.type().equals("recorded")) {
            String field = "echo_" + prompt.name().replace('-', '_');
            echoed.put(field, prompt);
            return target.put("output", "/metadata/" + field).build();
        }
        Value body = withPrompt(provider.block().get("body"), prompt);
        body.mapTexts(text -> {
            variables.addAll(Nunjucks.variables(text));
            return text;
        });
        return target.put("body", body).build();
    }

    private static Value withPrompt(Value body, Prompt prompt) {
        if (body.equals(Value.of("{{prompt}}"))) {
            return prompt.template();
        } else if (body.isText()) {
            return Value.of(body.text()
                    .replace(
                            "{{prompt}}",
                            prompt.isChat()
                                    ? Json.write(prompt.template())
                                    : prompt.template().text()));
        }
        return References.mapParts(
                        Spec.of(body, Location.NONE), part -> Spec.of(withPrompt(part.value(), prompt), Location.NONE))
                .value();
    }

    private Value model(Providers.Provider provider) {
        Value.Builder model = Value.object();
        provider.block().fields().forEach((key, value) -> {
            if (key.equals("output_schema")) {
                String file = schemaFiles.computeIfAbsent(
                        value,
                        schema -> "schemas/output" + (schemaFiles.isEmpty() ? "" : "-" + (schemaFiles.size() + 1))
                                + ".json");
                files.put(file, Json.write(value) + "\n");
                model.put("output_schema_file", file);
            } else {
                model.put(key, value);
            }
        });
        if (!provider.tools().isEmpty() && Tools.declared(providers).isEmpty()) {
            model.put("parameters", Tools.inParameters(provider));
        }
        return (provider.tools().isEmpty() ? model : model.put("call_tools", false)).build();
    }

    boolean isEmpty() {
        return targets.isEmpty();
    }

    int count() {
        return targets.size() > MAX_COUNT ? 1 : Math.max(1, Set.copyOf(targets).size());
    }

    /** The first provider with its first prompt. */
    Value target() {
        return targets.isEmpty() ? NO_TARGET : targets.get(0);
    }

    /** The shortest matrix that gives all the targets; missing if there is only one. */
    Value matrix() {
        if (count() == 1) {
            return Value.MISSING;
        } else if (targets.size() < providers.size() * prompts.size()
                || !providers.stream().allMatch(Providers.Provider::isModel)) {
            return Value.object()
                    .put("target", Value.list(targets.stream().distinct().toList()))
                    .build();
        }
        Value.Builder matrix = Value.object();
        List<Value> models = providers.stream()
                .map(provider -> prompts.size() == 1 ? target(provider, prompts.get(0)) : model(provider))
                .toList();
        List<String> differing = models.stream()
                .flatMap(model -> model.fields().keySet().stream())
                .distinct()
                .filter(key ->
                        models.stream().map(model -> model.get(key)).distinct().count() > 1)
                .toList();
        if (differing.size() == 1
                && models.stream()
                        .noneMatch(model -> model.get(differing.get(0)).isMissing())) {
            String key = differing.get(0);
            matrix.put(
                    "target." + key,
                    Value.list(models.stream()
                            .map(model -> model.get(key))
                            .distinct()
                            .toList()));
        } else if (!differing.isEmpty()) {
            matrix.put("target", Value.list(models.stream().distinct().toList()));
        }
        if (prompts.size() > 1) {
            matrix.put(
                    "target." + promptKey(),
                    Value.from(prompts.stream().map(this::file).toList()));
        }
        return matrix.size() == 0 ? Value.MISSING : matrix.build();
    }

    List<Prompt> prompts() {
        return prompts;
    }

    /** The variables that some target names. */
    Set<String> variables() {
        return variables;
    }

    /** Fields that every input needs. */
    Map<String, String> constants() {
        return constants;
    }

    /** The prompts that the echo provider repeats, by the field of a case's metadata that holds the result. */
    Map<String, Prompt> echoed() {
        return echoed;
    }

    Map<String, String> files() {
        return files;
    }
}
