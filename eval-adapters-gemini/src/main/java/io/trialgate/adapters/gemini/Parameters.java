package io.trialgate.adapters.gemini;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CaseFormat;
import com.google.common.collect.ImmutableMap;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Options;
import io.trialgate.support.provider.ModelOptions;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * The option {@code parameters}. As in Google's SDKs, a setting such as {@code temperature} may stand by itself, though
 * the protocol has it in {@code generationConfig}.
 *
 * @param fields those of the request itself, such as {@code safetySettings}
 * @param generation those of its {@code generationConfig}
 */
record Parameters(Value fields, Value generation) {
    static final String GENERATION = "generationConfig";

    private static final Set<String> OF_GENERATION = Set.of(
            "temperature",
            "topP",
            "topK",
            "seed",
            "maxOutputTokens",
            "stopSequences",
            "presencePenalty",
            "frequencyPenalty",
            "thinkingConfig",
            "responseMimeType",
            "responseSchema",
            "responseJsonSchema",
            "responseModalities",
            "responseLogprobs",
            "logprobs",
            "mediaResolution",
            "candidateCount",
            "enableEnhancedCivicAnswers");

    /** Fields that are not the user's to set, and other providers' names, each with what to do instead. */
    private static final Map<String, String> REFUSED = ImmutableMap.<String, String>builder()
            .put("contents", ModelOptions.FROM_THE_CASE)
            .put("messages", ModelOptions.FROM_THE_CASE)
            .put("systemInstruction", "use 'system'")
            .put("stream", "set it beside 'type'")
            .put("maxTokens", "Gemini calls it maxOutputTokens")
            .put("maxCompletionTokens", "Gemini calls it maxOutputTokens")
            .put("stop", "Gemini calls it stopSequences")
            .put("reasoning", "Gemini takes thinkingConfig, such as {thinkingLevel: low}")
            .put("reasoningEffort", "Gemini takes thinkingConfig, such as {thinkingLevel: low}")
            .put("thinkingLevel", "put it in thinkingConfig")
            .put("thinkingBudget", "put it in thinkingConfig")
            .put("toolChoice", "Gemini takes toolConfig, such as {functionCallingConfig: {mode: ANY}}")
            .put("responseFormat", "use output_schema or responseMimeType")
            .buildOrThrow();

    /** The hosted tools whose use a reply shows, so that the permissions can be applied to it. */
    private static final Set<String> HOSTED_TOOLS =
            Set.of("googleSearch", "googleSearchRetrieval", "codeExecution", "urlContext", "fileSearch", "googleMaps");

    static Parameters read(Options options) {
        Value written = ModelOptions.parameters(options, Map.of());
        try {
            return parse(written);
        } catch (IllegalArgumentException e) {
            throw options.refuse("parameters", "parameters: " + e.getMessage());
        }
    }

    private static Parameters parse(Value written) {
        Map<String, Value> fields = new LinkedHashMap<>();
        Map<String, Value> generation = new LinkedHashMap<>();
        written.fields().forEach((key, value) -> {
            String name = camelCase(key);
            checkArgument(!REFUSED.containsKey(name), "'%s' cannot be set; %s", key, REFUSED.get(name));
            if (name.equals(GENERATION)) {
                checkArgument(value.isObject(), "%s: expected keys and values, such as {temperature: 0}", key);
                value.fields().forEach((inner, setting) -> put(generation, inner, setting));
            } else {
                put(OF_GENERATION.contains(name) ? generation : fields, key, value);
            }
        });
        checkArgument(
                generation.getOrDefault("candidateCount", Value.of(1)).equals(Value.of(1)),
                "only one candidate is graded, so candidateCount must be 1; use 'trials' for more");
        fields.getOrDefault("tools", Value.MISSING).oneOrMany().forEach(Parameters::checkTool);
        checkArgument(
                fields.getOrDefault("toolConfig", Value.object().build()).isObject(),
                "toolConfig: expected keys and values");
        return new Parameters(Value.from(fields), Value.from(generation));
    }

    private static void put(Map<String, Value> fields, String key, Value value) {
        checkArgument(value.isAbsent() || fields.put(camelCase(key), value) == null, "'%s' is given twice", key);
    }

    private static void checkTool(Value tool) {
        checkArgument(!tool.fields().isEmpty(), "tools: expected a list such as [{googleSearch: {}}]");
        for (String key : tool.fields().keySet()) {
            checkArgument(
                    HOSTED_TOOLS.contains(camelCase(key)) || camelCase(key).equals("functionDeclarations"),
                    "tools: '%s' is no tool whose use Trialgate can see; those are googleSearch, codeExecution,"
                            + " urlContext, fileSearch and googleMaps. Your own go under the eval's 'tools'",
                    key);
        }
    }

    static boolean isHosted(Value tool) {
        return tool.fields().keySet().stream().map(Parameters::camelCase).anyMatch(HOSTED_TOOLS::contains);
    }

    /** Gemini takes each name in both spellings. */
    static String camelCase(String key) {
        return key.contains("_") ? CaseFormat.LOWER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, key) : key;
    }
}
