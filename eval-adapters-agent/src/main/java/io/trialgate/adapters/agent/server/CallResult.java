package io.trialgate.adapters.agent.server;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.ToolResult;
import io.trialgate.support.json.Json;
import java.util.List;

/**
 * What an MCP server answered to a call of a tool.
 *
 * @param content the blocks of content, as the protocol has them
 * @param structured missing if there is no structured content
 */
record CallResult(List<Value> content, Value structured, boolean failed) {
    static CallResult error(String message) {
        return new CallResult(
                List.of(Value.object().put("type", "text").put("text", message).build()), Value.MISSING, true);
    }

    /** True for a result with all that the protocol requires. The client would put defaults in place of what is missing. */
    static boolean isWellFormed(Value result) {
        Value content = result.get("content");
        return (content.isList()
                        || (content.isAbsent()
                                && !result.get("structuredContent").isAbsent()))
                && content.items().stream()
                        .allMatch(block -> !isText(block) || block.get("text").isText())
                && (result.get("isError").isAbsent() || result.get("isError").kind() == Value.Kind.BOOLEAN);
    }

    /** A model is told only the text, so that of an error has to say what it is. */
    ToolResult forTarget() {
        ToolResult result = new ToolResult(value(), failed);
        return failed && !result.text().startsWith("Error") ? ToolResult.error(result.text()) : result;
    }

    Value asState(String tool) throws Failure {
        Value shown = value();
        String mistake = failed ? "it failed" : "it is neither an object nor a list";
        // Servers wrap a function's text in structured content of one field, such as {"result": "…"}.
        boolean wrapsText =
                shown.isText() && List.copyOf(structured.fields().values()).equals(List.of(shown));
        try {
            Value state = structured.isAbsent() || wrapsText
                    ? (shown.isText() ? Json.parse(shown.text()) : Value.MISSING)
                    : structured;
            if (!failed && (state.isObject() || state.isList())) {
                return state;
            }
        } catch (Json.MalformedException e) {
            mistake = failed ? mistake : "it is not JSON";
        }
        throw Failure.environment("the state tool '" + tool + "' gave no state, since " + mistake + ": "
                        + Words.quote(shown.text()))
                .withoutRetry();
    }

    /** The text if that is all there is, and otherwise the blocks as they are, so that no image or resource is dropped. */
    private Value value() {
        if (content.isEmpty() && !structured.isAbsent()) {
            return structured;
        }
        return content.stream().allMatch(CallResult::isText)
                ? Value.of(
                        content.stream().map(block -> block.get("text").text()).collect(joining("\n")))
                : Value.list(content);
    }

    private static boolean isText(Value block) {
        return block.get("type").equals(Value.of("text"));
    }
}
