package io.trialgate.cli;

import static io.trialgate.cli.Otlp.chat;
import static io.trialgate.cli.Otlp.span;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceToolCallsTest {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        GenAI         | gen_ai.operation.name=execute_tool; gen_ai.tool.name=find; gen_ai.tool.call.arguments={'n':7}; gen_ai.tool.call.result=open
        Spring AI     | spring.ai.kind=tool_call; spring.ai.tool.definition.name=find; spring.ai.tool.call.arguments={'n':7}; spring.ai.tool.call.result='open'
        ADK and MCP   | gen_ai.operation.name=execute_tool; gen_ai.tool.name=find; gcp.vertex.agent.tool_call_args={'n':7}; gcp.vertex.agent.tool_response={'content':[{'type':'text','text':'open'}],'isError':false}
        OpenInference | openinference.span.kind=TOOL; tool.name=find; input.value={'n':7}; output.value={'type':'tool','data':{'content':'open','tool_call_id':'c'}}
        OpenLLMetry   | traceloop.span.kind=tool; traceloop.entity.name=find; traceloop.entity.input={'args':[],'kwargs':{'n':7}}; traceloop.entity.output='open'
        Vercel        | ai.operationId=ai.toolCall; ai.toolCall.name=find; ai.toolCall.args={'n':7}; ai.toolCall.result='open'
        messages      | gen_ai.operation.name=chat; gen_ai.input.messages=[{'role':'user','parts':[{'type':'text','content':'q'}]},{'role':'assistant','parts':[{'type':'tool_call','id':'c','name':'find','arguments':{'n':7}}]},{'role':'tool','parts':[{'type':'tool_call_response','id':'c','response':'open'}]}]
        numbered      | gen_ai.operation.name=chat; gen_ai.prompt.0.role=assistant; gen_ai.prompt.0.tool_calls.0.name=earlier; gen_ai.prompt.1.role=user; gen_ai.prompt.2.role=assistant; gen_ai.prompt.2.tool_calls.0.id=c; gen_ai.prompt.2.tool_calls.0.name=find; gen_ai.prompt.2.tool_calls.0.arguments={'n':7}; gen_ai.prompt.3.role=tool; gen_ai.prompt.3.tool_call_id=c; gen_ai.prompt.3.content=open
        """)
    void readsEachConvention(String convention, String attributes) throws Exception {
        imported(span(1, 2, 1, (Object[]) attributes.replace('\'', '"').split("; |=", -1)));
        assertThat(fixture()).isEqualTo(json("[{'name': 'find', 'arguments': {'n': 7}, 'result': 'open'}]"));
    }

    @Test
    void onlyTheAgentsOwnCallsAreKeptAndEachOnce() throws Exception {
        Value failed = tool(5, 1, "pay", "{}", null).toBuilder()
                .put("status", json("{'code': 2, 'message': 'declined'}"))
                .build();
        imported(
                failed,
                tool(2, 1, "find", null, null),
                tool(3, 2, "find", "{}", "open"),
                tool(4, 3, "query", "{}", "row"));
        assertThat(fixture())
                .isEqualTo(
                        json(
                                "[{'name': 'find', 'arguments': {}, 'result': 'open'}, {'name': 'pay', 'arguments': {}, 'result': 'declined', 'succeeded': false}]"));
    }

    @Test
    void whatIsHiddenOrCutShortIsCountedAndNeverServed() throws Exception {
        Typed typed = imported(
                tool(2, 1, "a", "{}", "__REDACTED__"),
                tool(3, 1, "a", "{}", "[{'row': 1}, {'ro"),
                tool(4, 1, "b", "__REDACTED__", "x"),
                tool(5, 1, "no name", "{}", "x"),
                span(
                        1,
                        6,
                        1,
                        "gen_ai.operation.name",
                        "execute_tool",
                        "gen_ai.tool.name",
                        "c",
                        "gcp.vertex.agent.tool_call_args",
                        "{}",
                        "gcp.vertex.agent.tool_response",
                        "{}"));
        assertThat(fixture()).isEqualTo(json("[{'name': 'a', 'arguments': {}}, {'name': 'a', 'arguments': {}}]"));
        assertThat(typed.out())
                .contains(
                        "Kept 2 tool calls",
                        "2 with a result that is hidden",
                        "Left out 3 tool calls",
                        "- {name: \"a\", effect: write}");
    }

    @Test
    void aValueHasThePlaceholderThatItHasInTheInput() throws Exception {
        Typed typed = imported(
                tool(
                        2,
                        1,
                        "find",
                        "{'email': 'ann@example.org', 'password': 'Tr0ub4dor&3', 'order': 58213}",
                        "{'ann@example.org': {'card': 4111111111111111, 'time': 'bo@example.org', 'raw': '{\\'to\\': \\'cy\\\\u0040example.org\\'}'}}"));
        assertThat(fixture())
                .isEqualTo(
                        json(
                                "[{'name': 'find', 'arguments': {'email': '[EMAIL_1]', 'password': '[PASSWORD_1]', 'order': 58213}, 'result': {'[EMAIL_1]': {'card': '[CARD_1]', 'time': '[EMAIL_2]', 'raw': '{\\'to\\':\\'[EMAIL_3]\\'}'}}}]"));
        assertThat(Files.readString(folder.resolve("cases.jsonl"))).contains("I am [EMAIL_1]");
        assertThat(typed.out()).contains("1 with redacted arguments");
    }

    private static Value tool(int id, int parent, String name, @Nullable String arguments, @Nullable String result) {
        List<String> attributes =
                new ArrayList<>(List.of("gen_ai.operation.name", "execute_tool", "gen_ai.tool.name", name));
        if (arguments != null) {
            attributes.addAll(List.of("gen_ai.tool.call.arguments", arguments.replace('\'', '"')));
        }
        if (result != null) {
            attributes.addAll(List.of("gen_ai.tool.call.result", result.replace('\'', '"')));
        }
        return span(1, id, parent, attributes.toArray());
    }

    private Typed imported(Value... spans) throws IOException {
        Path traces = Files.writeString(
                folder.resolve("traces.json"),
                Stream.concat(Stream.of(chat(1, "I am ann@example.org")), Stream.of(spans))
                        .map(Otlp::line)
                        .collect(Collectors.joining()));
        Typed typed = Typed.command(
                folder.resolve("store"),
                false,
                "import",
                "traces",
                traces.toString(),
                "-o",
                folder.resolve("cases.jsonl").toString(),
                "--with-tools");
        assertThat(typed.exit()).as(typed.err()).isZero();
        return typed;
    }

    private Value fixture() throws Exception {
        return Json.parse(Files.readString(folder.resolve("cases.jsonl"))).get("fixture");
    }

    private static Value json(String singleQuoted) throws Json.MalformedException {
        return Json.parse(singleQuoted.replace('\'', '"'));
    }
}
