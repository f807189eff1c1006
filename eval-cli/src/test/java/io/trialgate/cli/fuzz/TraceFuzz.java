package io.trialgate.cli.fuzz;

import static io.trialgate.cli.fuzz.Fuzz.json;
import static io.trialgate.cli.fuzz.Fuzz.require;
import static io.trialgate.cli.fuzz.Fuzz.scratch;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.TraceImport;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

final class TraceFuzz implements Fuzz.Parser {
    private final Trialgate trialgate = Trialgate.builder().build();
    private final Path file = scratch(".json");

    /** A file of one span, whose attributes are these keys and texts. */
    static String span(String... pairs) {
        List<Object> attributes = new ArrayList<>();
        for (int i = 0; i < pairs.length; i += 2) {
            attributes.add(Value.object()
                    .put("key", pairs[i])
                    .put("value", Value.from(Map.of("stringValue", pairs[i + 1])))
                    .build());
        }
        return "{\"resourceSpans\":[{\"scopeSpans\":[{\"spans\":[{\"traceId\":\"" + "1a".repeat(16) + "\",\"spanId\":\""
                + "2b".repeat(8)
                + "\",\"startTimeUnixNano\":\"1700000000000000000\",\"endTimeUnixNano\":1700000000000000001,\"status\":{\"code\":2},\"attributes\":"
                + Value.from(attributes) + "}]}]}]}";
    }

    @Override
    public List<String> seeds() {
        List<String> messages = json(
                "[{'role':'user','parts':[{'type':'text','content':'Hi'}]}]",
                "[{'role':'assistant','parts':[{'type':'tool_call','id':'1','name':'f','arguments':{'a':1}}]}]");
        return List.of(
                span(
                        "gen_ai.operation.name",
                        "chat",
                        "gen_ai.input.messages",
                        messages.get(0),
                        "gen_ai.output.messages",
                        messages.get(1),
                        "gen_ai.usage.input_tokens",
                        "5"),
                span(
                        "gen_ai.prompt.0.role",
                        "user",
                        "gen_ai.prompt.0.content",
                        "Hi",
                        "gen_ai.completion.0.content",
                        "Yes",
                        "gen_ai.completion.0.tool_calls.0.name",
                        "f"),
                span(
                        "openinference.span.kind",
                        "LLM",
                        "llm.input_messages.0.message.role",
                        "user",
                        "llm.input_messages.0.message.content",
                        "Hi"),
                span("openinference.span.kind", "CHAIN", "input.value", "a@b.example", "output.value", "{}"));
    }

    @Override
    public void check(byte[] input) throws IOException, Json.MalformedException {
        List<Value> cases = new ArrayList<>();
        try {
            trialgate.importTraces(TraceImport.of(Files.write(file, input)).withOutput(), cases::add);
        } catch (InvalidInputException refused) {
            return;
        }
        require(!cases.isEmpty(), "no case and no refusal");
        for (Value row : cases) {
            require(!row.get("input").isAbsent(), "a case with no input");
            require(Json.parse(Json.write(row)).equals(row), "a case that cannot be read back");
        }
    }
}
