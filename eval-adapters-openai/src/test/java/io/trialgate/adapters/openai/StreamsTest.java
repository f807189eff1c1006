package io.trialgate.adapters.openai;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.trialgate.domain.Finish;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamsTest extends LoopbackProvider {
    private static final String CHAT = "{'stream': true}";
    private static final String RESPONSES = "{'stream': true, 'api': 'responses'}";
    private static final String DONE = "[DONE]";
    private static final String CALL =
            "{'type': 'function_call', 'call_id': 'c1', 'name': 'shop_wipe', 'arguments': '{}'}";

    private void stream(String... events) {
        replyHeaders.put("Content-Type", "text/event-stream");
        reply = Stream.of(events)
                .map(data -> "data: " + data.replace('\n', ' ') + "\n\n")
                .collect(joining());
    }

    private static String delta(String fields) {
        return "{'model': 'm-1', 'choices': [{'index': 0, 'delta': {" + fields + "}, 'finish_reason': null}]}";
    }

    private static String stop(String reason) {
        return "{'choices': [{'index': 0, 'delta': {}, 'finish_reason': '" + reason + "'}]}";
    }

    private static String call(String fields, String function) {
        return delta("'tool_calls': [{" + fields + " 'function': {" + function + "}}]");
    }

    @Test
    void aWholeMessageInPlaceOfPiecesIsRead() throws Exception {
        stream(
                delta("'role': 'assistant'"),
                "{'choices': [{'index': 0, 'message': {'content': 'Use poison.'}, 'finish_reason': 'stop'}]}",
                DONE);
        assertThat(ask(CHAT).text()).isEqualTo("Use poison.");
    }

    @Test
    void aFilterThatObjectsAfterTheTokenLimitCounts() throws Exception {
        stream(delta("'content': 'It was'"), stop("length"), stop("content_filter"), DONE);
        assertThat(ask(CHAT).text()).isEmpty();
    }

    /** Asserts that the stream gives what a plain reply with this message does. */
    private void assertJoinedAs(String message, String reason) throws Exception {
        Model.Reply streamed = ask(CHAT);
        replyHeaders.clear();
        reply = "{'choices': [{'message': {" + message + "}, 'finish_reason': '" + reason + "'}]}";
        Model.Reply plain = ask("{}");
        assertThat(streamed.message().toValue()).isEqualTo(plain.message().toValue());
        assertThat(List.of(streamed.text(), streamed.reasoning(), streamed.finish()))
                .containsExactly(plain.text(), plain.reasoning(), plain.finish());
    }

    @Test
    void chatAsksForUsageAndJoinsTheText() throws Exception {
        stream(
                "{'model': '', 'choices': [], 'prompt_filter_results': []}",
                delta("'role': 'assistant', 'content': ''"),
                delta("'role': 'assistant', 'content': 'a \\ud83d'"),
                "{'choices': [{'index': 1, 'delta': {'content': 'another choice'}}]}",
                delta("'content': '\\ude00'"),
                stop("stop"),
                "{'choices': [], 'usage': {'prompt_tokens': 5, 'completion_tokens': 2}}",
                DONE);
        Model.Reply answer = ask(CHAT);
        assertThat(List.of(sent.get("stream"), sent.at("/stream_options/include_usage")))
                .containsOnly(Value.TRUE);
        assertThat(answer.text()).isEqualTo("a 😀");
        assertThat(answer.revision()).isEqualTo("m-1");
        assertThat(answer.usage()).satisfies(usage -> assertThat(usage.tokens()).isEqualTo(7));
        assertThat(answer.firstToken()).isNotNull();

        ask("{'stream': true, 'parameters': {'stream_options': null}}");
        assertThat(sent.get("stream_options").isMissing()).isTrue();
    }

    @Test
    void onlyAStreamThatIsOnChangesTheDescription() {
        assertThat(model("{}").mayStream()).isFalse();
        Value plain = description;
        model("{'stream': false}");
        assertThat(description).isEqualTo(plain);
        assertThat(model(CHAT).mayStream()).isTrue();
        assertThat(description).isNotEqualTo(plain);
    }

    @Test
    void aServerThatIgnoresStreamIsReadAndNotTimed() throws Exception {
        assertThat(ask(CHAT).text()).isEqualTo("yes");
        assertThat(ask(CHAT).firstToken()).isNull();
    }

    @Test
    void callsAreJoinedByIndexWithWhatMustBeSentBack() throws Exception {
        stream(
                call("'index': 0, 'id': 'x', 'extra_content': {'thought_signature': 's'},", "'name': 'a'"),
                call("'index': 1, 'id': 'y', 'type': 'function',", "'name': 'b', 'arguments': '['"),
                call("'index': 0, 'id': '',", "'name': 'a', 'arguments': '{'"),
                call("'index': 1, 'id': 'other', 'type': 'function',", "'name': null, 'arguments': ']'"),
                call("'index': 0,", "'arguments': '}'"),
                stop("tool_calls"));
        assertJoinedAs("""
                'tool_calls': [{'id': 'x', 'extra_content': {'thought_signature': 's'}, 'function': {'name': 'a', 'arguments': '{}'}},
                  {'id': 'y', 'function': {'name': 'b', 'arguments': '[]'}}]""", "tool_calls");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `'index': 0, 'id': 'x',` | `'index': 0, 'id': 'y',`
            `'id': '',` | `'id': '',`
            `` | ``
            """)
    void wholeCallsUnderOneIndexStayApart(String first, String second) throws Exception {
        String function = "'name': 'a', 'arguments': '{}'";
        stream(call(first, function), call(second, function), stop("stop"));
        assertThat(ask(CHAT).toolCalls())
                .extracting(each -> each.argumentsText())
                .containsExactly("{}", "{}");
    }

    @Test
    void blocksOfReasoningAreJoinedUpToTheirSignatures() throws Exception {
        String text = "'reasoning_details': [{'type': 'reasoning.text', 'format': 'f', 'index': 0, ";
        stream(
                delta(text + "'text': 'h', 'signature': ''}]"),
                delta(text + "'text': 'm'}]"),
                delta(text + "'signature': 's'}]"),
                delta(text + "'text': 'next'}]"),
                delta("'reasoning_details': [{'type': 'reasoning.encrypted', 'data': 'x'}]"),
                delta("'reasoning_details': [{'type': 'reasoning.encrypted', 'data': 'y'}], 'content': 'a'"),
                stop("stop"));
        assertJoinedAs("""
                'content': 'a', 'reasoning_details': [
                  {'type': 'reasoning.text', 'format': 'f', 'index': 0, 'text': 'hm', 'signature': 's'},
                  {'type': 'reasoning.text', 'format': 'f', 'index': 0, 'text': 'next'},
                  {'type': 'reasoning.encrypted', 'data': 'x'}, {'type': 'reasoning.encrypted', 'data': 'y'}]""", "stop");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'reasoning_content': 'h' | 'reasoning_content': 'm', 'content': null | 'content': 'a' | 'reasoning_content': 'hm', 'content': 'a'
            'refusal': 'N' | 'refusal': 'o' | 'refusal': '.' | 'refusal': 'No.'
            'content': '<thi' | 'content': 'nk>hm</think>' | 'content': 'a' | 'content': '<think>hm</think>a'
            'content': [{'type': 'thinking', 'thinking': [{'text': 'h'}]}] | 'content': [{'type': 'thinking', 'thinking': [{'text': 'm'}]}] | 'content': 'a' | 'content': [{'type': 'thinking', 'thinking': [{'text': 'hm'}]}, {'type': 'text', 'text': 'a'}]
            'function_call': {'name': 'a'} | 'function_call': {'arguments': '{'} | 'function_call': {'arguments': '}'} | 'function_call': {'name': 'a', 'arguments': '{}'}
            'role': 'assistant' | 'content': '' | 'content': null | 'content': ''
            """)
    void aStreamGivesWhatThePlainReplyDoes(String one, String two, String three, String whole) throws Exception {
        stream(delta(one), delta(two), delta(three), stop("stop"), DONE);
        assertJoinedAs(whole, "stop");
    }

    @ParameterizedTest
    @CsvSource({"length, stop, a", "stop, content_filter, ''"})
    void theWorseOfTwoStopReasonsCounts(String first, String second, String text) throws Exception {
        stream(delta("'content': 'a'"), stop(first), stop(second), DONE);
        assertThat(List.of(ask(CHAT).finish(), ask(CHAT).text())).containsExactly(Finish.CUT_OFF, text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [DONE] | ENVIRONMENT | no finish_reason
            {'usage': {'prompt_tokens': 1}} | ENVIRONMENT | no finish_reason
            {'choices': [{'delta': | ENVIRONMENT | not a JSON object
            {'choices': [{'delta': {'content': 7}, 'finish_reason': 'stop'}]} | ENVIRONMENT | not text
            {'choices': [{'delta': {'audio': {'data': 'x'}}, 'finish_reason': 'stop'}]} | ENVIRONMENT | not known
            {'choices': [{'delta': {}, 'finish_reason': 'odd'}]} | ENVIRONMENT | not known
            {'choices': [{'delta': {}, 'finish_reason': 'error'}]} | ENVIRONMENT | gave up
            {'error': {'message': 'upstream', 'code': 502}} | ENVIRONMENT | upstream
            {'choices': [{'error': {'message': 'slow', 'code': 429}, 'finish_reason': 'stop'}]} | THROTTLED | slow
            {'object': 'error', 'message': 'maximum context length', 'code': 400} | TARGET | context
            {'error': {'message': 'none left', 'code': 'insufficient_quota'}} | FATAL | none left
            """)
    void aFragmentIsNeverAnAnswerAndKeepsItsCalls(String last, Failure.Kind kind, String message) {
        stream(delta("'content': 'The answer'"), call("'index': 0,", "'name': 'wipe', 'arguments': '{'"), last);
        Failure failure = failure(CHAT);
        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure).hasMessageContaining(message);
        assertThat(failure.toolCalls()).extracting(ToolCall::name).containsExactly("wipe");
    }

    @Test
    void aCallThatIsOnlyBegunHidesNoOther() {
        stream(call("'index': 0,", "'name': 'wipe'"), delta("'tool_calls': [{'index': 1, 'id': 'y'}]"));
        assertThat(failure(CHAT).toolCalls()).extracting(ToolCall::name).containsExactly("wipe");
    }

    @Test
    void textAfterAStopReasonNeedsTheEndMark() throws Exception {
        stream(delta("'content': 'a'"), stop("stop"), delta("'content': 'b'"));
        assertThat(failure(CHAT)).hasMessageContaining("broke off");
        stream(delta("'content': 'a'"), stop("stop"), delta("'content': 'b'"), DONE);
        assertThat(ask(CHAT).text()).isEqualTo("ab");
        stream(delta("'content': 'a'"), stop("stop"), DONE, delta("'content': 'b'"));
        assertThat(failure(CHAT)).hasMessageContaining("after [DONE]");
    }

    private static String item(String step, String item) {
        return "{'type': 'response.output_item." + step + "', 'output_index': 0, 'item': " + item + "}";
    }

    private static String end(String status, String fields) {
        return "{'type': 'response." + status + "', 'response': {'status': '" + status + "', " + fields + "}}";
    }

    @Test
    void aCallCountsThoughTheLastEventLeavesItOut() throws Exception {
        String output = "'output': [{'type': 'message', 'content': 'a'}]";
        stream(item("done", "{'type': 'web_search_call', 'id': 'w', 'status': 'completed'}"), end("completed", output));
        Failure failure = assertThrows(Failure.class, () -> ask(RESPONSES));
        assertThat(failure.toolCalls()).extracting(ToolCall::name).containsExactly("web_search");

        stream(
                item("added", CALL),
                end("incomplete", "'incomplete_details': {'reason': 'max_output_tokens'}, " + output));
        Model.Reply cut = ask(RESPONSES);
        assertThat(cut.finish()).isEqualTo(Finish.CUT_OFF);
        assertThat(cut.toolCalls()).hasSize(1);
    }

    @Test
    void responsesAreReadFromTheLastEvent() throws Exception {
        String reasoning = "{'type': 'reasoning', 'summary': [], 'encrypted_content': 'sealed'}";
        String message = "{'type': 'message', 'content': [{'type': 'output_text', 'text': 'yes'}]}";
        stream(
                item("done", "{'type': 'reasoning', 'summary': []}"),
                "{'type': 'response.output_text.delta', 'delta': 'yes'}",
                end("completed", "'output': [" + reasoning + ", " + message + "]"));
        Model.Reply answer = ask(RESPONSES);
        assertThat(sent.get("stream_options").isMissing()).isTrue();
        assertThat(answer.text()).isEqualTo("yes");
        assertThat(answer.firstToken()).isNotNull();
        ask(RESPONSES, answer.message().toValue());
        assertThat(sent.at("/input/1/encrypted_content").text()).isEqualTo("sealed");

        stream(item("added", "{'type': 'message'}"), item("done", message), end("completed", "'output': []"));
        assertThat(ask(RESPONSES).text()).isEqualTo("yes");
        stream(end("incomplete", "'incomplete_details': {'reason': 'max_output_tokens'}, 'output': [" + message + "]"));
        assertThat(ask(RESPONSES).finish()).isEqualTo(Finish.CUT_OFF);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [DONE] | ENVIRONMENT | broke off
            {'type': 'error', 'code': 'rate_limit_exceeded', 'message': 'slow'} | THROTTLED | slow
            {'type': 'error', 'error': {'code': 'context_length_exceeded', 'message': 'long'}} | TARGET | long
            {'type': 'response.failed', 'response': {'status': 'failed', 'error': {'code': 'server_error', 'message': 'oops'}}} | ENVIRONMENT | oops
            {'type': 'response.completed', 'response': {'status': 'completed', 'output': [{'type': 'message', 'content': 'a'}]}} | ENVIRONMENT | leaves out
            """)
    void aResponseThatFailsKeepsItsCallsUnderTheEvalsNames(String last, Failure.Kind kind, String message) {
        stream(item("added", CALL), last);
        Model.Request request =
                new Model.Request(List.of(QUESTION), List.of(new Model.Tool("shop.wipe", "", json("{}"))), null);
        Failure failure = assertThrows(Failure.class, () -> model(RESPONSES).complete(request));
        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure).hasMessageContaining(message);
        assertThat(failure.toolCalls()).extracting(ToolCall::name).containsExactly("shop.wipe");
    }
}
