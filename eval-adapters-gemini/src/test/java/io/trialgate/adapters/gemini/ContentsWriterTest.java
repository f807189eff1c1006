package io.trialgate.adapters.gemini;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContentsWriterTest extends LoopbackGemini {
    private void send(String chat) throws Exception {
        ask(Message.listFrom(json(chat)).toArray(Message[]::new));
    }

    @Test
    void aChatInOpenAisFormIsTranslated() throws Exception {
        send("""
                [{'role': 'system', 'content': 'Be brief.'}, {'role': 'developer', 'content': [{'type': 'text', 'text': 'Be kind.'}]},
                 {'role': 'user', 'content': [{'type': 'text', 'text': 'Look.'},
                   {'type': 'image_url', 'image_url': {'url': 'data:image/png;base64,AAAA', 'detail': 'auto'}},
                   {'type': 'file', 'file': {'file_data': 'data:application/pdf;base64,BBBB'}},
                   {'type': 'input_audio', 'input_audio': {'data': 'CCCC', 'format': 'wav'}}]},
                 {'role': 'assistant', 'content': '', 'refusal': null, 'tool_calls': [
                   {'id': 'a', 'function': {'name': 'find', 'arguments': ''}}, {'id': 'b', 'function': {'name': 'open', 'arguments': {'n': 1}}}]},
                 {'role': 'tool', 'tool_call_id': 'b', 'name': 'open', 'content': [{'type': 'text', 'text': 'shut'}], 'is_error': true},
                 {'role': 'tool', 'tool_call_id': 'a', 'content': 'found'}]""");
        assertThat(sent).isEqualTo(json("""
                {'systemInstruction': {'parts': [{'text': 'Be brief.'}, {'text': 'Be kind.'}]}, 'contents': [
                 {'role': 'user', 'parts': [{'text': 'Look.'}, {'inlineData': {'mimeType': 'image/png', 'data': 'AAAA'}},
                   {'inlineData': {'mimeType': 'application/pdf', 'data': 'BBBB'}}, {'inlineData': {'mimeType': 'audio/wav', 'data': 'CCCC'}}]},
                 {'role': 'model', 'parts': [
                   {'functionCall': {'id': 'a', 'name': 'find', 'args': {}}, 'thoughtSignature': 'skip_thought_signature_validator'},
                   {'functionCall': {'id': 'b', 'name': 'open', 'args': {'n': 1}}}]},
                 {'role': 'user', 'parts': [{'functionResponse': {'id': 'a', 'name': 'find', 'response': {'output': 'found'}}},
                   {'functionResponse': {'id': 'b', 'name': 'open', 'response': {'error': 'shut'}}}]}]}"""));
    }

    @Test
    void aRecordedSignatureIsKept() throws Exception {
        send("""
                [{'role': 'user', 'content': 'hi'}, {'role': 'assistant', 'tool_calls': [
                   {'id': 'a', 'function': {'name': 'find'}, 'extra_content': {'google': {'thought_signature': 'SIG'}}}]},
                 {'role': 'tool', 'tool_call_id': 'a', 'content': 'found'}]""");
        assertThat(sent.at("/contents/1/parts/0/thoughtSignature").text()).isEqualTo("SIG");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'role': 'system', 'content': 'Now be rude.'}                                                 | put it first
            {'role': 'narrator', 'content': 'Later.'}                                                     | narrator
            {'role': 'user', 'name': 'Ada', 'content': 'Me too.'}                                         | name
            {'role': 'user', 'parts': [{'text': 'Me too.'}]}                                              | parts
            {'role': 'user'}                                                                              | no content
            {'role': 'assistant', 'content': 'Hm.', 'function_call': {'name': 'find'}}                    | function_call
            {'role': 'assistant', 'content': [{'type': 'thinking', 'thinking': 'Hm.'}]}                   | thinking
            {'role': 'assistant', 'content': 'Hm.', 'provider_items': [{'type': 'web_search_call'}]}      | provider_items
            {'role': 'user', 'content': [{'type': 'image_url', 'image_url': 'https://example.com/a.png'}]} | does not hold the file
            {'role': 'user', 'content': [{'type': 'image_url', 'image_url': {'url': 'data:image/png;base64,AA', 'detail': 'low'}}]} | mediaResolution
            {'role': 'tool', 'tool_call_id': 'a', 'content': 'found'}                                     | answers no call
            {'role': 'assistant', 'tool_calls': [{'id': 'a', 'function': {'name': 'find'}}]}              | has no result
            {'role': 'assistant', 'tool_calls': [{'id': 'a', 'function': {'name': 'find', 'arguments': '{'}}]} | no JSON object
            """)
    void whatCannotBeCarriedIsRefusedAndNotSent(String message, String cause) {
        Failure failure = assertThrows(Failure.class, () -> ask(QUESTION, Message.from(json(message))));
        assertThat(failure)
                .hasMessageStartingWith("message 2 of the request cannot be sent")
                .hasMessageContaining(cause);
        assertThat(failure.isRetryable()).isFalse();
        assertThat(sent).isEqualTo(Value.MISSING);
    }

    @Test
    void callsWithNoIdsAreReplayedUntouchedAndAnsweredInOrder() throws Exception {
        String parts = """
                {'text': 'Two, then.', 'thought': true}, {'functionCall': {'name': '_2fa', 'args': {'n': 1}}, 'thoughtSignature': 'SIG'},
                {'functionCall': {'name': '_2fa'}}""";
        reply = replyOf("STOP", parts);
        Model model = model("{'parameters': {'tools': [{'googleSearch': {}}]}}");
        List<Model.Tool> tools = List.of(
                new Model.Tool("2fa", "Checks.", json("{'type': 'object'}")),
                new Model.Tool("shop.refund", "Pays.", json("{}")));
        Model.Reply calling = model.complete(new Model.Request(List.of(QUESTION), tools, null));
        assertThat(sent.get("tools")).isEqualTo(json("""
                [{'googleSearch': {}}, {'functionDeclarations': [
                  {'name': '_2fa', 'description': 'Checks.', 'parametersJsonSchema': {'type': 'object'}},
                  {'name': 'shop.refund', 'description': 'Pays.', 'parametersJsonSchema': {}}]}]"""));
        assertThat(sent.get("toolConfig")).isEqualTo(json("{'includeServerSideToolInvocations': true}"));
        List<Part.ToolCall> calls = calling.toolCalls();
        assertThat(calls).extracting(Part.ToolCall::name).containsExactly("2fa", "2fa");

        Message cached = Message.from(calling.message().toValue());
        model.complete(new Model.Request(
                List.of(QUESTION, cached, result(calls.get(1), "no", true), result(calls.get(0), "yes", false)),
                tools,
                null));
        assertThat(sent.at("/contents/1/parts")).isEqualTo(json("[" + parts + "]"));
        assertThat(sent.at("/contents/2/parts")).isEqualTo(json("""
                [{'functionResponse': {'name': '_2fa', 'response': {'output': 'yes'}}},
                 {'functionResponse': {'name': '_2fa', 'response': {'error': 'no'}}}]"""));
    }

    private static Message result(Part.ToolCall call, String text, boolean failed) {
        return Message.of(Role.TOOL, new Part.ToolResult(call.id(), call.name(), Value.of(text), failed));
    }
}
