package io.trialgate.adapters.file.promptfoo;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A provider's tools.
 *
 * @param functions the user's own, each with a name, a description and parameters
 * @param hosted those that the provider runs, as they were written
 */
record Tools(List<Value> functions, List<Value> hosted) {
    private static final Pattern HOSTED = Pattern.compile(
            "web_search.*|web_fetch.*|file_search|code_interpreter|google_?[sS]earch(?:Retrieval)?|code_execution_.*|code_?[eE]xecution|url_?[cC]ontext");

    static Tools read(Spec config) {
        Tools tools = new Tools(new ArrayList<>(), new ArrayList<>());
        for (String key : List.of("functions", "tools")) {
            config.get(key).oneOrMany().forEach(tools::add);
        }
        return tools;
    }

    /** The functions of the providers, if all offer the same. */
    static List<Value> common(List<Providers.Provider> providers) {
        return providers.stream().map(Providers.Provider::tools).distinct().count() == 1
                ? providers.get(0).tools()
                : List.of();
    }

    /** The eval's own {@code tools}. It has one set for all targets, and none of them is strict. */
    static List<Value> declared(List<Providers.Provider> providers) {
        List<Value> common = common(providers);
        return common.stream().anyMatch(function -> function.get("strict").isTrue()) ? List.of() : common;
    }

    /** A model's parameters with the functions added in its protocol's form, for an eval that cannot declare them. */
    static Value inParameters(Providers.Provider provider) {
        Value parameters = provider.block().get("parameters");
        List<Value> all = new ArrayList<>(parameters.get("tools").items());
        provider.tools().forEach(function -> all.add(inProtocol(function, provider)));
        return parameters.toBuilder().put("tools", Value.list(all)).build();
    }

    private static Value inProtocol(Value function, Providers.Provider provider) {
        Value.Builder named =
                Value.object().put("name", function.get("name")).put("description", function.get("description"));
        return switch (provider.type()) {
            case "anthropic" ->
                named.put("input_schema", function.get("parameters"))
                        .put("strict", function.get("strict"))
                        .build();
            case "gemini" ->
                Value.from(Map.of(
                        "functionDeclarations",
                        List.of(named.put("parametersJsonSchema", function.get("parameters"))
                                .build())));
            default ->
                provider.block().get("api").text().equals("responses")
                        ? function.toBuilder().put("type", "function").build()
                        : Value.object()
                                .put("type", "function")
                                .put("function", function)
                                .build();
        };
    }

    private void add(Spec written) {
        Value tool = Nunjucks.constant(written);
        String kind = tool.get("type").isAbsent() && tool.fields().size() == 1
                ? tool.fields().keySet().iterator().next()
                : tool.get("type").text();
        Value function = tool.get("function").isObject() ? tool.get("function") : tool;
        if (tool.isList() || kind.matches("function_?[dD]eclarations")) {
            (tool.isList() ? written : written.get(kind)).oneOrMany().forEach(this::add);
        } else if (HOSTED.matcher(kind).matches()) {
            hosted.add(tool);
        } else if (kind.matches("|name|function") && function.get("name").isText()) {
            Value parameters = function.get(function.get("parameters").isAbsent() ? "input_schema" : "parameters");
            functions.add(Value.object()
                    .put("name", function.get("name"))
                    .put("description", function.get("description"))
                    .put("parameters", parameters.mapTexts(Tools::withLowerCaseType))
                    .put("strict", function.get("strict").isTrue() ? Value.TRUE : Value.MISSING)
                    .build());
        } else {
            throw new Unsupported(written, "the tool " + Words.quote(kind) + " has no equivalent");
        }
    }

    /** Google writes a schema's types in capitals. */
    private static String withLowerCaseType(String text) {
        return text.matches("OBJECT|ARRAY|STRING|NUMBER|INTEGER|BOOLEAN") ? text.toLowerCase(Locale.ROOT) : text;
    }
}
