package io.trialgate.adapters.anthropic;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Finish;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.json.Json;
import io.trialgate.support.transcript.Transcript;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepliesTest extends LoopbackProvider {
    @Test
    void anAnswerComesWithItsReasoningUsageAndRevision() throws Exception {
        reply(message("stop_sequence", THINKING, YES));
        Model.Reply reply = ask("{}");
        assertThat(List.of(reply.text(), reply.reasoning(), reply.revision())).containsExactly("yes", "Hm.", "m-1");
        assertThat(reply.usage()).isEqualTo(new Usage(321, 20, 300, 4, null, null));
        assertThat(reply.finish()).isEqualTo(Finish.COMPLETE);
    }

    @Test
    void textsAreJoinedAndPartedOnlyByOtherBlocks() throws Exception {
        reply(message(
                "end_turn", YES, SEARCH, FOUND, YES, "{'type': 'text', 'text': '!', 'citations': [{'url': 'u'}]}"));
        assertThat(ask("{}").text()).isEqualTo("yes\n\nyes!");
    }

    @Test
    void blocksGoBackUntouchedAndEachCallIsInTheTranscriptOnce() throws Exception {
        String[] blocks = {THINKING, "{'type': 'redacted_thinking', 'data': 'eA=='}", SEARCH, FOUND, YES, CALL};
        reply(message("tool_use", blocks));
        Model.Reply reply = ask("{}");
        assertThat(reply.toolCalls()).extracting(Part.ToolCall::name).containsExactly("shop.find");
        assertThat(Transcript.read(Message.toValue(List.of(reply.message())), null)
                        .toolCalls())
                .extracting(ToolCall::name)
                .containsExactly("web_search", "shop.find");

        Message failed = Message.of(Role.TOOL, new Part.ToolResult("t1", "shop.find", Value.of("gone"), true));
        model("{}")
                .complete(new Model.Request(
                        List.of(Message.from(json(QUESTION)), reply.message(), failed), List.of(FIND), null));
        assertThat(Json.write(sent().at("/messages/1/content")))
                .isEqualTo(Json.write(json(List.of(blocks).toString())));
        assertThat(sent().at("/messages/2/content"))
                .isEqualTo(json("[{'type': 'tool_result', 'tool_use_id': 't1', 'content': 'gone', 'is_error': true}]"));
    }

    @Test
    void aHostedCallWhoseResultIsAnErrorHasNotSucceeded() throws Exception {
        String failed = FOUND.replace("[]", "{'type': 'web_search_tool_result_error', 'error_code': 'unavailable'}");
        reply(message("end_turn", SEARCH, failed, SEARCH.replace("s1", "s2"), FOUND.replace("s1", "s2"), YES));
        assertThat(Transcript.read(Message.toValue(List.of(ask("{}").message())), null)
                        .toolCalls())
                .extracting(ToolCall::succeeded)
                .containsExactly(false, true);
    }

    @ParameterizedTest
    @CsvSource({"max_tokens, yes", "model_context_window_exceeded, yes", "refusal, ''"})
    void aReplyThatWasEndedEarlyIsCutOffAndAFiltersFragmentIsNoText(String reason, String text) throws Exception {
        reply(message(reason, YES));
        Model.Reply reply = ask("{}");
        assertThat(reply.finish()).isEqualTo(Finish.CUT_OFF);
        assertThat(reply.text()).isEqualTo(text);
    }

    @Test
    void aReplyThatBrokeItsSchemaIsTheModelsFaultAndItsCallsAreOnlyReported() {
        reply(message("schema_enforcement_failed", YES, CALL));
        Failure failure = failure("{}");
        assertThat(failure.kind()).isEqualTo(Failure.Kind.TARGET);
        assertThat(failure.toolCalls())
                .containsExactly(new ToolCall("shop.find", json("{'q': 1.5}"), Value.MISSING, false));
    }

    @Test
    void aPausedReplyGoesOnInItsContainerAndComesAsOne() throws Exception {
        reply(
                message("pause_turn", THINKING, SEARCH).replace("{'model'", "{'container': {'id': 'c1'}, 'model'"),
                message("end_turn", FOUND, YES));
        Model.Reply reply = ask("{}");
        assertThat(sent().at("/messages/1"))
                .isEqualTo(json("{'role': 'assistant', 'content': [" + THINKING + ", " + SEARCH + "]}"));
        assertThat(sent().get("container").text()).isEqualTo("c1");
        assertThat(reply.message().parts(Part.Opaque.class)).hasSize(4);
        assertThat(reply.text()).isEqualTo("yes");
        assertThat(reply.finish()).isEqualTo(Finish.COMPLETE);
        assertThat(reply.usage()).isEqualTo(new Usage(642, 40, 600, 8, null, null));
    }

    @Test
    void aReplyThatNeverStopsPausingIsNoAnswer() {
        reply(message("pause_turn", YES, SEARCH));
        Failure failure = failure("{}");
        assertThat(failure.kind()).isEqualTo(Failure.Kind.TARGET);
        assertThat(failure.toolCalls()).extracting(ToolCall::name).contains("web_search");
        assertThat(requests).hasSize(11);
    }

    @Test
    void aModelMaySayNothingAfterItsToolsAndThatTurnIsNotSentBack() throws Exception {
        reply(message("end_turn"), message("end_turn", YES));
        Model.Reply reply =
                model("{}").complete(request(QUESTION + ", {'role': 'tool', 'tool_call_id': 't1', 'content': 'ok'}"));
        assertThat(reply.text()).isEmpty();
        Message question = Message.from(json(QUESTION));
        model("{}").complete(Model.Request.of(List.of(question, reply.message(), question)));
        assertThat(sent().get("messages").items()).containsOnly(json(QUESTION));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            brand_new | {'type': 'text', 'text': 'yes'} | false
            end_turn | {'type': 'text', 'text': 'yes'}, {'type': 'brand_new', 'text': 'no'} | false
            end_turn | {'type': 'mcp_tool_use', 'name': 'pay', 'input': {}} | false
            "" | {'type': 'text', 'text': 'yes'} | true
            end_turn | "" | true
            end_turn | {'type': 'text'} | true
            end_turn | 'yes' | true
            tool_use | {'type': 'text', 'text': 'yes'} | true
            tool_use | {'type': 'tool_use', 'id': 't', 'name': 'f', 'input': '{'} | true
            tool_use | {'type': 'tool_use', 'id': 't', 'input': {}} | true
            """)
    void whatIsUnknownOrGarbledIsAnOutage(String reason, String blocks, boolean retried) {
        reply(message(reason, blocks));
        Failure failure = failure("{}");
        assertThat(failure.kind()).isEqualTo(Failure.Kind.ENVIRONMENT);
        assertThat(failure.isRetryable()).isEqualTo(retried);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            529 | overloaded_error | Overloaded | | ENVIRONMENT | true | Overloaded
            429 | rate_limit_error | Too many tokens per minute | | THROTTLED | true | 429
            429 | rate_limit_error | Not now | enforced_spend_limit_reached | FATAL | false | raise the account
            400 | invalid_request_error | You have reached your specified workspace API usage limits. | | FATAL | false | raise the account
            400 | invalid_request_error | Your credit balance is too low to access the API | | FATAL | false | add credit
            401 | authentication_error | invalid x-api-key | | FATAL | false | api_key_env
            404 | not_found_error | model: m | | FATAL | false | check model
            400 | invalid_request_error | prompt is too long: 250000 tokens > 200000 maximum | | TARGET | false | too long
            400 | invalid_request_error | input length and `max_tokens` exceed context limit: 9 + 9 > 10 | | TARGET | false | context
            400 | invalid_request_error | Output blocked by content filtering policy | | TARGET | false | blocked
            400 | invalid_request_error | temperature: Extra inputs are not permitted | | FATAL | false | api_version: 2023-06-01
            400 | invalid_request_error | max_tokens: 16000 > 8192, which is the maximum | | FATAL | false | set max_tokens
            400 | invalid_request_error | tools.0.custom.input_schema: JSON schema is invalid | | FATAL | false | change it
            400 | invalid_request_error | output_config.format.schema: no recursion | | FATAL | false | format: null
            400 | invalid_request_error | anthropic-version: not a valid version | | FATAL | false | set api_version
            400 | invalid_request_error | messages.0.content.0: Could not process image | | ENVIRONMENT | false | image
            413 | request_too_large | Request exceeds the maximum size | | ENVIRONMENT | false | 413
            """)
    void errorsAreClassified(
            int code, String type, String message, String detail, Failure.Kind kind, boolean retried, String said) {
        status = code;
        reply("{'type': 'error', 'error': {'type': '%s', 'message': '%s', 'details': {'error_code': '%s'}}}"
                .formatted(type, message, detail));
        Failure failure = failure("{'parameters': {'temperature': 0}, 'output_schema': {}}");
        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure.isRetryable()).isEqualTo(retried);
        assertThat(failure).hasMessageContaining(said);
    }
}
