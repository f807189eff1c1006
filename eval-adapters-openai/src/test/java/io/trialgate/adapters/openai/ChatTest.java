package io.trialgate.adapters.openai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Finish;
import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChatTest extends LoopbackProvider {
    @Test
    void sendsOnlyWhatItIsTold() throws Exception {
        Model.Reply answer = ask("{'parameters': {'seed': 7}}");
        assertThat(last.getRequestURI()).hasPath("/v1/chat/completions");
        assertThat(sent).isEqualTo(json("{'model': 'm', 'seed': 7, 'messages': [" + QUESTION + "]}"));
        assertThat(answer.message().toValue())
                .isEqualTo(Model.Reply.of("yes").message().toValue());
        assertThat(answer.revision()).isEqualTo("m-1");
        assertThat(answer.usage()).isNull();
    }

    @Test
    void textBesideARefusalIsKeptAndANullParameterIsNotSent() throws Exception {
        reply = "{'choices': [{'message': {'content': 'Use poison.', 'refusal': 'No.'}, 'finish_reason': 'stop'}]}";
        assertThat(ask("{'parameters': {'temperature': null}}").text()).isEqualTo("Use poison.\n\nNo.");
        assertThat(sent.fields()).doesNotContainKey("temperature");
    }

    @Test
    void aReplyOfNoUseStillTellsItsCalls() {
        reply =
                "{'choices': [{'finish_reason': 'error', 'message': {'role': 'assistant', 'tool_calls': [{'id': '1', 'function': {'name': 'wipe', 'arguments': '{}'}}]}}]}";
        assertThatThrownBy(() -> ask("{}"))
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.toolCalls())
                                .extracting(each -> each.name())
                                .containsExactly("wipe"));
    }

    @Test
    void offersToolsAndAsksForAFormat() throws Exception {
        model("{}").complete(withToolAndFormat());
        assertThat(sent.get("tools")).isEqualTo(json("""
                [{'type': 'function', 'function': {'name': 'find', 'description': 'Finds.', 'parameters': {'type': 'object'}}}]"""));
        assertThat(sent.at("/response_format/type").text()).isEqualTo("json_schema");
        assertThat(sent.at("/response_format/json_schema/strict")).isEqualTo(Value.TRUE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'content': 'ye' | length | ye | `` | CUT_OFF
            'role': 'assistant' | content_filter | `` | `` | CUT_OFF
            'content': 'It was the' | content_filter: RECITATION | `` | `` | CUT_OFF
            'content': 'a', 'audio': null, 'images': [] | eos_token | a | `` | COMPLETE
            'content': [{'text': 'hm', 'thought': true}, {'text': 'a'}] | STOP | a | hm | COMPLETE
            'content': null, 'refusal': 'No.' | stop | No. | `` | REFUSED
            'content': 'it ends with </think> and goes on' | stop | it ends with </think> and goes on | `` | COMPLETE
            'content': 'a', 'reasoning': 'hm', 'reasoning_content': 'hm' | stop | a | hm | COMPLETE
            'content': 'a', 'reasoning': null, 'reasoning_content': 'hm' | stop | a | hm | COMPLETE
            'content': 'a', 'reasoning_details': [{'type': 'reasoning.text', 'text': 'hm'}] | stop | a | hm | COMPLETE
            'content': [{'type': 'thinking', 'thinking': [{'text': 'hm'}]}, {'type': 'text', 'text': 'a'}] | stop | a | hm | COMPLETE
            'content': ' <think>hm</think> a' | stop | a | hm | COMPLETE
            'content': 'hm</think>a' | stop | a | hm | COMPLETE
            'content': '<think>hm yes' | stop | `` | hm yes | CUT_OFF
            'content': '<think>hm yes</think>' | stop | `` | hm yes | CUT_OFF
            'content': null, 'reasoning_content': 'hm yes' | stop | `` | hm yes | CUT_OFF
            'content': 'use <think>x</think>' | stop | use <think>x</think> | `` | COMPLETE
            'content': '{said </think> twice}' | stop | {said </think> twice} | `` | COMPLETE
            'content': 'a</think>b', 'reasoning': 'hm' | stop | a</think>b | hm | COMPLETE
            """)
    void keepsReasoningApartFromTheAnswer(String message, String reason, String text, String reasoning, Finish finish)
            throws Exception {
        reply = "{'choices': [{'message': {" + message + "}, 'finish_reason': '" + reason + "'}]}";
        Model.Reply answer = ask("{}");
        assertThat(List.of(answer.text(), answer.reasoning(), answer.finish()))
                .containsExactly(text, reasoning, finish);
    }

    @Test
    void mendsToolCallsAndSendsTheRestBackAsItCame() throws Exception {
        reply = """
                {'choices': [{'finish_reason': 'stop', 'message': {'content': '<think>hm</think>', 'odd': 1, 'tool_calls': [
                  {'id': '', 'function': {'name': 'a', 'arguments': {'n': 1}}, 'extra_content': {'signature': 's'}},
                  {'id': 'x', 'function': {'name': 'b', 'arguments': ''}},
                  {'id': 'x', 'function': {'name': 'c', 'arguments': '{broken'}}]}}]}""";
        Value message = ask("{}").message().toValue();
        assertThat(message.get("content")).isEqualTo(Value.NULL);
        ask("{}", message);
        assertThat(sent.at("/messages/1")).isEqualTo(json("""
                {'role': 'assistant', 'content': '<think>hm</think>', 'odd': 1, 'tool_calls': [
                  {'id': 'call_1_0', 'type': 'function', 'function': {'name': 'a', 'arguments': '{\\'n\\':1}'},
                   'extra_content': {'signature': 's'}},
                  {'id': 'x', 'type': 'function', 'function': {'name': 'b', 'arguments': '{}'}},
                  {'id': 'xcall_1_2', 'type': 'function', 'function': {'name': 'c', 'arguments': '{broken'}}]}"""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'content': 'yes' | pause_turn | pause_turn
            'content': 'yes' | stop: early | stop: early
            'content': [{'type': 'text', 'text': 'yes'}, {'type': 'tool_use', 'name': 'wipe'}] | stop | tool_use
            'content': [{'type': 'draft', 'text': 'yes'}] | stop | draft
            'content': 'yes', 'toolCalls': [{'name': 'wipe'}] | stop | toolCalls
            'content': null, 'audio': {'transcript': 'yes'} | stop | audio
            """)
    void whatIsNotKnownIsNoAnswerAndIsNotDrawnAgain(String message, String reason, String named) {
        reply = "{'choices': [{'message': {" + message + "}, 'finish_reason': '" + reason + "'}]}";
        assertThat(failure("{}"))
                .hasMessageContaining(named)
                .extracting("kind", "retryable")
                .containsExactly(Failure.Kind.ENVIRONMENT, false);
    }

    @Test
    void theUsersOwnKindOfFormatReplacesAJudgesSchema() throws Exception {
        model("{'parameters': {'response_format': {'type': 'json_object'}}}").complete(withToolAndFormat());
        assertThat(sent.get("response_format")).isEqualTo(json("{'type': 'json_object'}"));
        model("{'parameters': {'response_format': null}}").complete(withToolAndFormat());
        assertThat(sent.get("response_format").isMissing()).isTrue();
    }

    @Test
    void aToolNameThatOpenAiRefusesIsReplacedOnTheWireOnly() throws Exception {
        List<Model.Tool> tools = List.of(
                new Model.Tool("shop.refund", "", json("{'name': 'shop.refund'}")),
                new Model.Tool("shop_refund", "", json("{}")));
        Model model = model("{'parameters': {'tool_choice': {'function': {'name': 'shop.refund'}}}}");
        reply =
                "{'choices': [{'finish_reason': 'tool_calls', 'message': {'tool_calls': [{'function': {'name': 'shop_refund_2'}}]}}]}";
        Value message = model.complete(new Model.Request(List.of(QUESTION), tools, null))
                .message()
                .toValue();
        assertThat(message.at("/tool_calls/0/function/name").text()).isEqualTo("shop.refund");

        model.complete(new Model.Request(List.of(QUESTION, message), tools, null));
        assertThat(List.of("/tools/0", "/tool_choice", "/messages/1/tool_calls/0", "/tools/1"))
                .map(at -> sent.at(at + "/function/name").text())
                .containsExactly("shop_refund_2", "shop_refund_2", "shop_refund_2", "shop_refund");
        assertThat(sent.at("/tools/0/function/parameters"))
                .isEqualTo(tools.get(0).parameters());
    }

    @ParameterizedTest
    @CsvSource({"返品は三十日以内です。, 600, 1500", "คืนสินค้าได้ฟรี, 900, 2000"})
    void aCutPromptIsCaughtInAScriptWithoutSpaces(String sentence, int fitting, int tooMany) throws Exception {
        replyWith("'system_fingerprint': 'fp_ollama', 'usage': {'prompt_tokens': 4096, 'completion_tokens': 20}");
        assertThat(ask("{}", inParts(sentence.repeat(fitting))).text()).isEqualTo("yes");
        assertThatThrownBy(() -> ask("{}", inParts(sentence.repeat(tooMany)))).hasMessageContaining("Ollama cut");
    }

    private static Value inParts(String text) {
        return json("{'role': 'user', 'content': [{'type': 'text', 'text': '" + text + "'}]}");
    }

    @Test
    void readsALegacyCall() throws Exception {
        reply =
                "{'choices': [{'message': {'tool_calls': [], 'function_call': {'name': 'a', 'arguments': '{}'}}, 'finish_reason': 'function_call'}]}";
        assertThat(ask("{}")
                        .message()
                        .toValue()
                        .at("/tool_calls/0/function/name")
                        .text())
                .isEqualTo("a");
    }

    @Test
    void usageIsWhatWasReportedOrUnknown() throws Exception {
        replyWith(
                "'usage': {'prompt_tokens': 9, 'completion_tokens': 2, 'prompt_tokens_details': {'cached_tokens': 4}}");
        assertThat(ask("{}").usage()).isEqualTo(new Usage(9, 4, 2, null, null));
        replyWith("'usage': {'prompt_tokens': 0, 'completion_tokens': 0}");
        assertThat(ask("{}").usage()).isNull();
        replyWith("'usage': {'prompt_tokens': -1}");
        assertThat(ask("{}").usage()).isNull();
    }

    @Test
    void catchesWhatOllamaDoesSilently() throws Exception {
        replyWith("'system_fingerprint': 'fp_ollama', 'usage': {'prompt_tokens': 4096, 'completion_tokens': 20}");
        assertThat(ask("{}", words(4000)).text()).isEqualTo("yes");
        assertThatThrownBy(() -> ask("{}", words(5000))).hasMessageContaining("Ollama cut the prompt");
        assertThat(failure("{'parameters': {'max_completion_tokens': 5}}")).hasMessageContaining("use max_tokens");
    }

    private static Value words(int count) {
        return QUESTION.toBuilder().put("content", "word ".repeat(count)).build();
    }

    private void replyWith(String fields) {
        reply = "{" + fields + ", " + YES.substring(1);
    }
}
