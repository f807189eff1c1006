package io.trialgate.runtime.internal.load;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Case;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Model;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the tools that a case offers itself: {@code {name, description, parameters}}, or OpenAI's or Anthropic's form of that. */
final class CaseTools {
    private static final List<String> KEYS = List.of("name", "description", "parameters", "input_schema");

    /** Keys of the providers' forms that change nothing, as long as they have these values. */
    private static final Map<String, Value> DEFAULT = Map.of("type", Value.of("function"), "strict", Value.FALSE);

    private CaseTools() {}

    /** Throws an {@link IllegalArgumentException} for a tool that could not be sent whole. */
    static List<Model.Tool> read(Case testCase) {
        return testCase.setup().tools().items().stream().map(CaseTools::tool).toList();
    }

    private static Model.Tool tool(Value written) {
        boolean wrapped = written.get("function").isObject();
        Value tool = wrapped ? written.get("function") : written;
        requireOnly(wrapped ? List.of("function") : KEYS, written);
        requireOnly(KEYS, tool);
        Value name = tool.get("name");
        checkArgument(
                name.isText() && LoadedTool.isValidName(name.text()),
                "each of its tools needs a 'name' of up to 64 letters, digits, dots, hyphens and underscores");
        List<Value> schemas = Stream.of(tool.get("parameters"), tool.get("input_schema"))
                .filter(each -> !each.isAbsent())
                .toList();
        checkArgument(
                schemas.size() <= 1 && schemas.stream().allMatch(Value::isObject),
                "the 'parameters' of its tools must each be one JSON Schema, such as {type: object, properties: …}");
        Value description = tool.get("description");
        return new Model.Tool(
                name.text(),
                description.isAbsent() ? "" : description.text(),
                schemas.isEmpty() ? LoadedTool.NO_PARAMETERS : schemas.get(0));
    }

    private static void requireOnly(List<String> keys, Value tool) {
        tool.fields()
                .forEach((key, value) -> checkArgument(
                        keys.contains(key) || value.isAbsent() || value.equals(DEFAULT.get(key)),
                        "one of its tools has the key %s, which would not be sent; a case's tool has only a name, a description and parameters",
                        Words.quote(key)));
    }
}
