package io.trialgate.adapters.file.promptfoo;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads providers, whether they are tested or they grade. */
final class Providers {
    private static final Set<String> KEYS = Set.of("id", "label", "config", "prompts", "delay");

    private final ConfigFiles files;
    private final Findings findings;
    private final ConfigSecrets secrets;
    private final ModelTargets models;
    private final HttpTargets services;
    private final Map<Value, Value> graders = new HashMap<>();

    /**
     * A provider under test.
     *
     * @param block its target, without a prompt
     * @param source its keys as they were written
     */
    record Provider(Value block, List<Value> tools, Spec source) {
        String type() {
            return block.get("type").text();
        }

        boolean isModel() {
            return !type().matches("http|recorded");
        }

        /** A provider may list the labels of its prompts, where {@code group} also stands for {@code group:any}. */
        boolean takes(Prompt prompt) {
            Value labels = source.get("prompts").value();
            return labels.isAbsent()
                    || labels.oneOrMany().stream()
                            .map(Value::text)
                            .anyMatch(label -> label.endsWith("*")
                                    ? prompt.label().startsWith(label.substring(0, label.length() - 1))
                                    : prompt.label().equals(label)
                                            || prompt.label().startsWith(label + ":"));
        }
    }

    Providers(Spec environment, ConfigFiles files, Findings findings, ConfigSecrets secrets) {
        this.files = files;
        this.findings = findings;
        this.secrets = secrets;
        Connection connection = new Connection(environment, findings, secrets);
        this.models = new ModelTargets(connection, findings);
        this.services = new HttpTargets(connection, findings);
    }

    List<Provider> read(Spec listed) {
        List<Provider> providers = new ArrayList<>();
        for (Spec entry : listed.oneOrMany()) {
            for (Spec each : findings.attempt(() -> files.items(entry)).orElse(List.of())) {
                findings.attempt(() -> convert(each)).ifPresent(providers::add);
            }
        }
        return providers;
    }

    Value judge(Spec written) {
        return grading(written, "openai:gpt-5-2025-08-07", "judge");
    }

    Value embedding(Spec written) {
        return grading(written, "openai:embedding:text-embedding-3-large", "embedding model");
    }

    private Value grading(Spec written, String usual, String role) {
        Spec provider = written;
        if (written.value().isAbsent()) {
            findings.note(written, "no " + role + " is named, so it is promptfoo's default, " + usual);
            provider = Spec.of(Value.of(usual), written.location());
        }
        Spec named = provider;
        return graders.computeIfAbsent(Value.list(List.of(Value.of(role), named.value())), key -> {
            List<Spec> found = files.items(named);
            Provider model = found.size() == 1 ? convert(found.get(0)) : null;
            if (model == null
                    || !model.isModel()
                    || !model.block().get("system").isAbsent()
                    || !model.block().get("output_schema").isAbsent()
                    || ModelTargets.isEmbedding(model.source().get("id").text()) != ModelTargets.isEmbedding(usual)) {
                throw new Unsupported(named, "this provider cannot be the " + role);
            }
            return model.block();
        });
    }

    private Provider convert(Spec written) {
        Spec provider = withId(written);
        secrets.learn(provider.get("config").value());
        Spec id = provider.get("id");
        if (ConfigFiles.isScript(id.text()) && !id.text().startsWith("http")) {
            throw new Unsupported(id, "the provider " + id.text() + " is a script; a command target can run it");
        }
        boolean isService = id.text().matches("https?(://.*)?");
        Spec config = files.inline(provider.get("config"));
        secrets.learn(config.value());
        if (!config.value().isAbsent() && !config.value().isObject()) {
            throw new Unsupported(config, "'config' needs names and values");
        }
        Tools tools = Tools.read(config);
        Value block = id.text().equals("echo")
                ? Value.object().put("type", "recorded").build()
                : isService ? services.convert(id, config) : models.convert(id, config, tools.hosted());
        if (secrets.areIn(Value.list(List.of(
                        block.get("parameters"),
                        block.get("body"),
                        block.get("system"),
                        Value.list(tools.functions()))))
                || hasSecretName(block.get("parameters"))) {
            throw new Unsupported(config, "the provider's settings hold a credential");
        }
        // A transform, or a key that may be one misspelt, changes what every assertion reads.
        findings.leaveOtherKeys(provider, "the provider's", KEYS).forEach(findings::leaveForAllCases);
        if (provider.get("delay").value().isNumber()) {
            findings.note(
                    provider.get("delay"),
                    "'delay' is not needed to stay within a rate limit; see requests_per_minute");
        }
        return new Provider(block, tools.functions(), provider);
    }

    private static boolean hasSecretName(Value parameters) {
        return parameters.fields().entrySet().stream()
                .anyMatch(field -> (field.getValue().isText() && ConfigSecrets.isSecretName(field.getKey()))
                        || hasSecretName(field.getValue()));
    }

    /** A provider is an id, an object with an id, or an object under its id. */
    private static Spec withId(Spec written) {
        Map<String, Value> fields = written.value().fields();
        if (written.value().isText()) {
            return Spec.object(Map.of("id", written), written.location());
        } else if (written.get("id").value().isText()) {
            return written;
        } else if (fields.size() != 1) {
            throw new Unsupported(written, "the provider has no id");
        }
        String id = fields.keySet().iterator().next();
        return written.get(id).with("id", id);
    }
}
