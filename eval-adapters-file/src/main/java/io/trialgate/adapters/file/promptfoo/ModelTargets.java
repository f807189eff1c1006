package io.trialgate.adapters.file.promptfoo;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Converts a provider such as {@code openai:chat:gpt-5-mini} into a model's block. */
final class ModelTargets {
    private static final Pattern ID =
            Pattern.compile("([a-z]+):(?:(chat|responses|messages|completion|embeddings?):)?(.+)");
    /** Kinds of endpoint that answer no chat request. */
    private static final Pattern OTHER_KIND = Pattern.compile(
            "(?:image|video|audio|realtime|live|voice|assistant|agents?|chatkit|codex[a-z-]*|moderation|transcription|foundry-agent"
                    + "|claude-(?:agent-sdk|code)|[a-z]+-(?:generation|classification|extraction|similarity))(?::.*)?|.*-(?:audio|realtime|image|tts)\\b.*");

    private static final Set<String> OWN_KEYS = Set.of(
            "response_format",
            "output_format",
            "responseSchema",
            "instructions",
            "systemInstruction",
            "cost",
            "inputCost",
            "outputCost",
            "showThinking",
            "stream",
            "maxRetries");

    private final Connection connection;
    private final Findings findings;

    ModelTargets(Connection connection, Findings findings) {
        this.connection = connection;
        this.findings = findings;
    }

    static boolean isEmbedding(String id) {
        return id.matches("\\w+:(embeddings?:.*|.*embed.*)");
    }

    Value convert(Spec id, Spec config, List<Value> hostedTools) {
        Matcher parts = ID.matcher(Nunjucks.constant(id).text());
        Vendor vendor = (parts.matches() ? Vendor.of(parts.group(1)) : Optional.<Vendor>empty())
                .filter(found -> !OTHER_KIND.matcher(parts.group(3)).matches())
                .filter(found -> found.is("ollama") || !"completion".equals(parts.group(2)))
                .orElseThrow(() -> new Unsupported(
                        id, "the provider " + id.text().replaceFirst("://.*", "") + " has no equivalent"));
        String model = parts.group(3);
        String api = "responses".equals(parts.group(2)) ? "responses" : "chat";
        String protocol = vendor.type().equals("openai") ? api : vendor.type();
        Value.Builder target = Value.object().put("type", vendor.type()).put("model", model);
        if (!isEmbedding(id.text()) && (vendor.is("openai") || api.equals("responses"))) {
            target.put("api", api);
        }
        connection.describe(vendor, model, api, config, target);
        Set<String> known = new HashSet<>(Connection.KEYS);
        if (!isEmbedding(id.text())) {
            ModelParameters parameters = new ModelParameters(protocol, config);
            parameters.applyDefaults(vendor, protocol, model, findings);
            if (!hostedTools.isEmpty()) {
                parameters.put("tools", Value.list(hostedTools));
            }
            if (vendor.is("anthropic") && parameters.setsSampling()) {
                target.put("api_version", "2023-06-01");
            }
            format(config, protocol, parameters, target);
            extras(config, target.put("parameters", parameters.toValue()));
            known.addAll(parameters.keysRead());
            known.addAll(OWN_KEYS);
        }
        findings.leaveOtherKeys(config, "the provider's setting", known);
        return target.build();
    }

    private static void format(Spec config, String protocol, ModelParameters parameters, Value.Builder target) {
        for (String key : List.of("response_format", "output_format", "responseSchema")) {
            Spec written = config.get(key);
            Value format = Nunjucks.constant(written.value().isText() ? ConfigFiles.parse(written) : written);
            Value schema = Stream.of(format.at("/json_schema/schema"), format.get("schema"), format)
                    .filter(Value::isObject)
                    .findFirst()
                    .orElse(Value.MISSING);
            if (format.get("type").text().matches("json_object|text") && protocol.matches("chat|responses")) {
                parameters.put(protocol.equals("chat") ? "response_format" : "text.format", format);
            } else if (schema.get("type").text().matches("(?i)object|array")) {
                target.put("output_schema", schema);
            } else if (!format.isAbsent()) {
                throw new Unsupported(written, "'" + key + "' holds no schema of an object or a list");
            }
        }
    }

    private void extras(Spec config, Value.Builder target) {
        for (String key : List.of("instructions", "systemInstruction")) {
            Value system = Nunjucks.constant(config.get(key));
            Value text = system.get("parts").items().size() == 1 ? system.at("/parts/0/text") : system;
            if (text.isText()) {
                target.put("system", text);
            } else if (!system.isAbsent()) {
                throw new Unsupported(config.get(key), "'" + key + "' is not one text");
            }
        }

        if (config.get("showThinking").value().isTrue()) {
            findings.note(
                    config.get("showThinking"),
                    "graders see the answer without the reasoning, which promptfoo put before it");
        }
        target.put("stream", config.get("stream").value())
                .put("retries", config.get("maxRetries").value());
        Value input = perMillion(config, "inputCost");
        Value output = perMillion(config, "outputCost");
        if (!input.isMissing() && !output.isMissing()) {
            target.put(
                    "price",
                    Value.object().put("input", input).put("output", output).build());
        }
    }

    private static Value perMillion(Spec config, String key) {
        String given = config.get(key).value().isAbsent() ? "cost" : key;
        return config.get(given).value().isAbsent()
                ? Value.MISSING
                : Value.of(Unsupported.unlessNumber(config, given).movePointRight(6));
    }
}
