package io.trialgate.adapters.anthropic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attachments;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestsTest extends LoopbackProvider {
    @Test
    void aChatInOpenAisFormIsTranslated() throws Exception {
        model("{}").complete(request("""
                {'role': 'system', 'content': 'A'}, {'role': 'developer', 'content': [{'type': 'text', 'text': 'B'}]},
                {'role': 'user', 'content': 'hi'},
                {'role': 'assistant', 'content': '', 'refusal': null, 'tool_calls': [
                  {'id': 'a', 'function': {'name': 'shop.find', 'arguments': '{\\'q\\': 1}'}},
                  {'id': 'b', 'function': {'name': 'shop.find', 'arguments': ''}}]},
                {'role': 'tool', 'tool_call_id': 'a', 'name': 'shop.find', 'content': [{'id': 7, 'type': 'shoe'}]},
                {'role': 'tool', 'tool_call_id': 'b', 'content': [{'type': 'text', 'text': 'no'}], 'is_error': true},
                {'role': 'user', 'content': 'And?'}, {'role': 'system', 'content': 'C'}"""));
        assertThat(sent()).isEqualTo(json("""
                {'model': 'm', 'max_tokens': 16000,
                 'system': [{'type': 'text', 'text': 'A'}, {'type': 'text', 'text': 'B'}],
                 'tools': [{'name': 'shop_find', 'description': 'Finds.', 'input_schema': {'type': 'object'}}],
                 'messages': [{'role': 'user', 'content': 'hi'},
                  {'role': 'assistant', 'content': [{'type': 'tool_use', 'id': 'a', 'name': 'shop_find', 'input': {'q': 1}},
                    {'type': 'tool_use', 'id': 'b', 'name': 'shop_find', 'input': {}}]},
                  {'role': 'user', 'content': [
                    {'type': 'tool_result', 'tool_use_id': 'a', 'content': '[{\\'id\\':7,\\'type\\':\\'shoe\\'}]'},
                    {'type': 'tool_result', 'tool_use_id': 'b', 'content': 'no', 'is_error': true}]},
                  {'role': 'user', 'content': 'And?'}, {'role': 'system', 'content': 'C'}]}"""));
    }

    @Test
    void imagesAndDocumentsBecomeBlocks(@TempDir Path folder) throws Exception {
        byte[] pdf = "%PDF-1.4 made up".getBytes(UTF_8);
        Message message =
                Message.from(json("""
                {'role': 'user', 'content': [{'type': 'image_url', 'image_url': {'url': 'data:image/png;base64,AAAA', 'detail': 'high'}},
                 {'type': 'image_url', 'image_url': 'https://example.com/a.png'}]}""")).with(List.of(Attachments.of(Files.write(folder.resolve("a.pdf"), pdf))));
        model("{}").complete(Model.Request.of(List.of(message)));
        Value content = sent().at("/messages/0/content");
        assertThat(content.get(0).get("type").text()).isEqualTo("document");
        assertThat(content.at("/0/source/media_type").text()).isEqualTo("application/pdf");
        assertThat(Base64.getDecoder().decode(content.at("/0/source/data").text()))
                .isEqualTo(pdf);
        assertThat(content.items().subList(1, 3))
                .containsExactly(
                        json(
                                "{'type': 'image', 'source': {'type': 'base64', 'media_type': 'image/png', 'data': 'AAAA'}}"),
                        json("{'type': 'image', 'source': {'type': 'url', 'url': 'https://example.com/a.png'}}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'role': 'critic', 'content': 'x'} | no such role
            {'role': 'user', 'name': 'Ann', 'content': 'x'} | name
            {'role': 'assistant', 'content': 'x', 'reasoning_content': 'y'} | reasoning_content
            {'role': 'assistant', 'function_call': {'name': 'f'}} | function_call
            {'role': 'assistant', 'content': [{'type': 'thinking', 'thinking': 'x'}]} | no signature
            {'role': 'assistant', 'tool_calls': [{'id': 'a', 'function': {'name': 'f', 'arguments': '{'}}]} | not a JSON object
            {'role': 'assistant', 'tool_calls': {'id': 'a', 'function': {'name': 'f'}}} | not a list
            {'role': 'assistant', 'tool_calls': [{'id': 'a', 'custom': {'name': 'f'}}]} | names no function
            {'role': 'tool', 'content': 'x'} | no tool_call_id
            {'role': 'user', 'content': [{'type': 'input_audio', 'input_audio': {'data': 'AA'}}]} | input_audio
            {'role': 'user', 'content': [{'type': 'file', 'file': {'file_id': 'f'}}]} | neither a data URL
            {'role': 'user', 'content': [{'type': 'image_url', 'image_url': 'data:image/bmp;base64,AA'}]} | image/bmp
            {'role': 'user', 'content': [{'type': 'image_url', 'image_url': {'url': 'https://example.com', 'detail': 'low'}}]} | low detail
            {'role': 'user', 'content': [{'type': 'video_url'}]} | video_url
            """)
    void whatCannotBeCarriedIsRefusedAndNothingIsSent(String message, String cause) {
        Failure failure = assertThrows(Failure.class, () -> model("{}").complete(request(QUESTION + ", " + message)));
        assertThat(failure).hasMessageContaining(cause);
        assertThat(failure.kind()).isEqualTo(Failure.Kind.ENVIRONMENT);
        assertThat(failure.isRetryable()).isFalse();
        assertThat(requests).isEmpty();
    }

    @Test
    void aSchemaIsSentInTheSubsetThatAnthropicEnforces() throws Exception {
        ask("""
                {'parameters': {'output_config': {'effort': 'low'}}, 'output_schema': {'$schema': 'x', 'type': 'object', 'properties': {
                  'minimum': {'type': 'integer', 'minimum': 1, 'description': 'Days.'},
                  'tags': {'type': 'array', 'minItems': 1, 'items': {'oneOf': [{'type': 'object', 'properties': {}}]}},
                  'any': {'type': 'object'}}}}""");
        assertThat(sent().get("output_config")).isEqualTo(json("""
                {'effort': 'low', 'format': {'type': 'json_schema', 'schema': {'type': 'object', 'additionalProperties': false, 'properties': {
                  'minimum': {'type': 'integer', 'description': 'Days.\\n\\n{\\'minimum\\':1}'},
                  'tags': {'type': 'array', 'minItems': 1,
                    'items': {'anyOf': [{'type': 'object', 'properties': {}, 'additionalProperties': false}]}},
                  'any': {'type': 'object'}}}}}"""));
    }

    @Test
    void aFormatOfNullKeepsEverySchemaFromAModelThatTakesNone() throws Exception {
        model("{'parameters': {'output_config': {'format': null}}}")
                .complete(new Model.Request(List.of(json(QUESTION)), List.of(), new Model.Format("f", json("{}"))));
        assertThat(sent().fields()).doesNotContainKey("output_config");
    }

    @Test
    void thePromptCacheMarksOnlyWhatLaterRequestsRepeat() throws Exception {
        Value mark = json("{'type': 'ephemeral'}");
        Model model = model("{'prompt_cache': true}");
        model.complete(Model.Request.of(List.of(Message.of(Role.SYSTEM, "A"), Message.of(Role.USER, "hi"))));
        assertThat(sent().at("/system/0/cache_control")).isEqualTo(mark);
        assertThat(sent().fields()).doesNotContainKey("cache_control");

        model.complete(request(QUESTION));
        assertThat(List.of(sent().at("/tools/0/cache_control"), sent().get("cache_control")))
                .containsOnly(mark);

        ask("{'prompt_cache': true, 'parameters': {'cache_control': {'type': 'ephemeral', 'ttl': '1h'}}}");
        assertThat(sent().at("/tools/0/cache_control/ttl").text()).isEqualTo("1h");
    }
}
