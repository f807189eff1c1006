package io.trialgate.adapters.openai;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Finish;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.transcript.Transcript;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResponsesTest extends LoopbackProvider {
    private static final String API = "{'api': 'responses'}";
    private static final String ITEMS = """
            [{'type': 'reasoning', 'id': 'r', 'encrypted_content': 'e', 'summary': [{'type': 'summary_text', 'text': 'hm'}]},
             {'type': 'message', 'phase': 'commentary', 'content': [{'type': 'output_text', 'text': 'Looking.'}]},
             {'type': 'web_search_call', 'odd': 1},
             {'type': 'function_call', 'id': 'item', 'call_id': 'c', 'name': 'find', 'arguments': '{}'},
             {'type': 'message', 'phase': 'final_answer', 'content': [{'type': 'output_text', 'text': 'yes'}]}]""";

    @BeforeEach
    void answerWithItems() {
        reply =
                "{'status': 'completed', 'error': null, 'model': 'm-2', 'usage': {'input_tokens': 3, 'output_tokens': 4}, 'output': "
                        + ITEMS + "}";
    }

    @Test
    void readsItemsAndRepeatsThemInLaterTurns() throws Exception {
        Model.Reply answer = ask(API);
        assertThat(last.getRequestURI()).hasPath("/v1/responses");
        assertThat(answer)
                .extracting("text", "reasoning", "usage", "revision")
                .containsExactly("yes", "hm\n\nLooking.", Usage.of(3, 4), "m-2");
        assertThat(answer.message().toValue().get("tool_calls"))
                .isEqualTo(json("[{'id': 'c', 'type': 'function', 'function': {'name': 'find', 'arguments': '{}'}}]"));

        ask(API, answer.message().toValue(), json("{'role': 'tool', 'tool_call_id': 'c', 'content': '7'}"));
        assertThat(sent.get("input").items().subList(1, 6))
                .isEqualTo(json(ITEMS).items());
        assertThat(sent.at("/input/6"))
                .isEqualTo(json("{'type': 'function_call_output', 'call_id': 'c', 'output': '7'}"));
    }

    @Test
    void reasoningThatOnlyAStoreCouldSupplyIsNotSentBackAndIsAskedForFromThenOn() throws Exception {
        reply = reply.replace("'encrypted_content': 'e', ", "");
        Value message = model(API).complete(withToolAndFormat()).message().toValue();
        assertThat(sent.get("include").isMissing()).isTrue();

        Model.Request next =
                new Model.Request(List.of(message), withToolAndFormat().tools(), null);
        model(API).complete(next);
        assertThat(sent.get("input").items())
                .hasSize(4)
                .allMatch(item -> item.get("id").isMissing());
        assertThat(sent.get("include")).isEqualTo(json("['reasoning.encrypted_content']"));

        model("{'api': 'responses', 'parameters': {'store': true}}").complete(next);
        assertThat(sent.at("/input/0/id").text()).isEqualTo("r");
    }

    @Test
    void aModelThatIsToldToReasonIsAskedForEncryptedReasoningAtOnce() throws Exception {
        model("{'api': 'responses', 'parameters': {'reasoning': {'effort': 'low'}}}")
                .complete(withToolAndFormat());
        assertThat(sent.get("include")).isEqualTo(json("['reasoning.encrypted_content']"));
    }

    @Test
    void translatesACasesOwnConversation() throws Exception {
        ask(
                API,
                json(
                        "{'role': 'assistant', 'content': 'ok', 'tool_calls': [{'id': 'c', 'function': {'name': 'f', 'arguments': '{}'}}]}"),
                json(
                        "{'role': 'user', 'content': [{'type': 'text', 'text': 't'}, {'type': 'image_url', 'image_url': {'url': 'data:,'}}]}"));
        assertThat(sent).isEqualTo(json("""
                {'model': 'm', 'store': false, 'input': [
                  {'type': 'message', 'role': 'user', 'content': 'hi'},
                  {'type': 'message', 'role': 'assistant', 'content': [{'type': 'output_text', 'text': 'ok'}]},
                  {'type': 'function_call', 'call_id': 'c', 'name': 'f', 'arguments': '{}'},
                  {'type': 'message', 'role': 'user', 'content': [
                    {'type': 'input_text', 'text': 't'}, {'type': 'input_image', 'image_url': 'data:,', 'detail': 'auto'}]}]}"""));
    }

    @Test
    void toolsAndFormatsAreFlatAndJoinTheUsersOwn() throws Exception {
        model("{'api': 'responses', 'parameters': {'text': {'verbosity': 'low'}, 'tools': [{'type': 'web_search'}]}}")
                .complete(withToolAndFormat());
        assertThat(sent.get("tools")).isEqualTo(json("""
                [{'type': 'web_search'},
                 {'type': 'function', 'name': 'find', 'description': 'Finds.', 'parameters': {'type': 'object'}, 'strict': false}]"""));
        assertThat(sent.get("text")).isEqualTo(json("""
                {'verbosity': 'low', 'format': {'type': 'json_schema', 'name': 'verdict', 'strict': true,
                 'schema': {'type': 'object', 'additionalProperties': false}}}"""));
    }

    @Test
    void aReplyThatUsedEveryTokenIsCutOffWhateverItsStatus() throws Exception {
        assertThat(ask("{'api': 'responses', 'parameters': {'max_output_tokens': 4}}")
                        .finish())
                .isEqualTo(Finish.CUT_OFF);
        assertThat(ask("{'api': 'responses', 'parameters': {'max_output_tokens': 5}}")
                        .finish())
                .isEqualTo(Finish.COMPLETE);
    }

    @Test
    void readsRefusalsAndCutOffs() throws Exception {
        reply =
                "{'status': 'completed', 'output': [{'type': 'message', 'content': [{'type': 'refusal', 'refusal': 'No.'}]}]}";
        assertThat(ask(API)).extracting("text", "finish").containsExactly("No.", Finish.REFUSED);
        reply = "{'status': 'incomplete', 'incomplete_details': {'reason': 'max_output_tokens'}, 'output': []}";
        assertThat(ask(API).finish()).isEqualTo(Finish.CUT_OFF);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'status': 'failed', 'error': {'code': 'server_error', 'message': 'x'}} | ENVIRONMENT
            {'status': 'failed', 'error': {'code': 'rate_limit_exceeded', 'message': 'x'}} | THROTTLED
            {'status': 'failed', 'error': {'code': 'invalid_prompt', 'message': 'x'}} | TARGET
            {'status': 'in_progress', 'output': [{'type': 'message', 'content': 'ye'}]} | ENVIRONMENT
            {'status': 'completed', 'output': []} | ENVIRONMENT
            {'status': 'completed', 'output': [1]} | ENVIRONMENT
            {'output': [{'type': 'message', 'content': 'yes'}]} | ENVIRONMENT
            {'status': 'incomplete', 'output': [{'type': 'message', 'content': 'ye'}]} | ENVIRONMENT
            {'status': 'incomplete', 'incomplete_details': {'reason': 'odd'}, 'output': [{'type': 'message', 'content': 'ye'}]} | ENVIRONMENT
            {'status': 'completed', 'output': [{'type': 'message', 'status': 'in_progress', 'content': 'ye'}]} | ENVIRONMENT
            {'status': 'completed', 'output': [{'type': 'message', 'phase': 'draft', 'content': 'yes'}]} | ENVIRONMENT
            {'status': 'completed', 'output': [{'type': 'shell_call'}, {'type': 'message', 'content': 'yes'}]} | ENVIRONMENT
            """)
    void whatDidNotFinishIsNoAnswer(String body, Failure.Kind kind) {
        reply = body;
        assertThat(failure(API).kind()).isEqualTo(kind);
    }

    @Test
    void aHostedCallIsInTheTranscriptButIsNotOursToCarryOut() throws Exception {
        Model.Reply answer = ask(API);
        assertThat(answer.toolCalls()).map(Part.ToolCall::name).containsExactly("find");
        assertThat(answer.message().parts(Part.Opaque.class))
                .map(Part::source)
                .isEqualTo(json(ITEMS).items());
        assertThat(Transcript.read(Message.toValue(List.of(answer.message())), null)
                        .toolCalls())
                .map(ToolCall::signature)
                .containsExactly("web_search(odd=1)", "find()");
    }
}
