package io.trialgate.adapters.openai;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest extends LoopbackProvider {
    @Test
    void theDefaultKeyGoesOnlyToTheDefaultAddress() throws Exception {
        variables.put("OPENAI_API_KEY", " canary\n");
        ask("{}");
        assertThat(header("Authorization")).isEmpty();
        variables.put("OPENAI_BASE_URL", origin() + "/other");
        ask("{}");
        assertThat(header("Authorization")).isEmpty();
        for (String keys : List.of("{'base_url': null}", "{'base_url': 'ORIGIN/other/'}")) {
            ask(keys);
            assertThat(header("Authorization")).isEqualTo("Bearer canary");
            assertThat(description)
                    .isEqualTo(json(
                            "{'type': 'openai', 'model': 'm', 'api': 'chat', 'base_url': '" + origin() + "/other'}"));
        }
    }

    @Test
    void aNamedKeyGoesWhereItIsSent() throws Exception {
        variables.put("MY_KEY", "canary");
        ask("{'api_key_env': 'MY_KEY', 'headers': {'X-Title': 'evals'}}");
        assertThat(header("Authorization")).isEqualTo("Bearer canary");
        assertThat(header("X-Title")).isEqualTo("evals");
        assertThat(description.toString()).contains("MY_KEY").doesNotContain("canary");
    }

    @Test
    void openAiItselfIsDescribedWithResponses() {
        variables.put("OPENAI_API_KEY", "canary");
        model("{'base_url': null}");
        assertThat(description.get("base_url").text()).isEqualTo("https://api.openai.com/v1");
        assertThat(description.get("api").text()).isEqualTo("responses");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/', 'api_version': '2024-10-21", "/chat/completions?api-version=2024-10-21"})
    void anAzureDeploymentTakesItsOwnHeader(String rest) throws Exception {
        variables.put("MY_KEY", "canary");
        ask("{'api_key_env': 'MY_KEY', 'base_url': 'ORIGIN/openai/deployments/d" + rest + "'}");
        assertThat(last.getRequestURI()).hasToString("/openai/deployments/d/chat/completions?api-version=2024-10-21");
        assertThat(header("api-key")).isEqualTo("canary");
        assertThat(header("Authorization")).isEmpty();
        assertThat(sent.get("store")).isEqualTo(Value.FALSE);
    }

    @Test
    void storeCanBeLeftOutOrTurnedOn() throws Exception {
        ask("{'api_version': '1', 'parameters': {'store': null}}");
        assertThat(sent.get("store").isMissing()).isTrue();
        ask("{'api_version': '1', 'parameters': {'store': true}}");
        assertThat(sent.get("store")).isEqualTo(Value.TRUE);
    }

    @Test
    void aSchemaIsAskedForFromTheEvalFileOrAnother(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("s.json"), "{\"type\": \"object\"}");
        ask("{'output_schema': {'type': 'object'}}");
        List<Value> inline = List.of(sent, description);
        ask("{'output_schema_file': '" + file + "'}");
        assertThat(List.of(sent, description)).isEqualTo(inline);
        assertThat(sent.at("/response_format/json_schema"))
                .isEqualTo(json("{'name': 'output', 'schema': {'type': 'object'}, 'strict': false}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'required': ['a'], 'properties': {'a': {'type': 'string'}} | true
            'properties': {'a': {'type': 'string'}} | false
            'required': ['a'], 'properties': {'a': {'type': 'array', 'items': {'type': 'object'}}} | false
            'required': ['a'], 'properties': {'a': {'oneOf': []}} | false
            'required': ['a'], 'properties': {'a': {'anyOf': [{'type': 'string'}]}} | true
            'anyOf': [{'type': 'string'}] | false
            'unevaluatedProperties': false | false
            'required': ['a'], 'properties': {'a': {'type': 'array', 'prefixItems': []}} | false
            'required': ['a'], 'properties': {'a': {'type': 'array', 'items': [{'type': 'string'}]}} | false
            'required': ['a'], 'properties': {'a': {'type': 'string', 'contentEncoding': 'base64'}} | false
            """)
    void aSchemaIsStrictWhereItCanBe(String keys, boolean strict) {
        assertThat(StrictSchemas.allows(json("{'type': 'object', 'additionalProperties': false, " + keys + "}")))
                .isEqualTo(strict);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'base_url': null} | OpenAI needs a key
            {'base_url': 'http://me:canary@127.0.0.1/v1'} | user name or password
            {'api_key_env': 'UNSET'} | UNSET is not set
            {'api_key_env': 'sk-canary'} | variable's name
            {'api_key_env': 'BROKEN'} | line break
            {'api': 'chatt'} | chat
            {'model': null} | 'model' is missing
            {'parameters': {'apiKey': 'canary'}} | /apiKey is a credential
            {'parameters': {'extra_headers': {'Helicone-Auth': 'canary'}}} | /extra_headers/Helicone-Auth
            {'parameters': {'sources': [{'authentication': {'type': 'api_key', 'key': 'canary'}}]}} | /sources/0/authentication/key
            {'parameters': {'tools': [{'server_url': 'http://127.0.0.1/mcp?token=canary'}]}} | /tools/0/server_url
            {'parameters': {'db': 'postgres://me:canary@127.0.0.1/x'}} | /db
            {'parameters': {'user': 'Bearer canary-canary'}} | /user
            {'headers': {'X-Upstream': 'Basic canary-canary'}} | headers_env
            {'headers': {'X-Functions-Key': 'canary'}} | headers_env
            {'base_url': 'ORIGIN/sk-canary-canary-canary-0001/v1'} | path holds a credential
            {'parameters': 1} | keys and values
            {'parameters': {'messages': []}} | cannot set 'messages'
            {'parameters': {'stream': true}} | cannot set 'stream'
            {'output_schema': 'text'} | JSON Schema
            {'output_schema': {}, 'parameters': {'response_format': {}}} | remove one
            """)
    void refusesBadOptionsWithoutRepeatingSecrets(String keys, String words) {
        variables.put("BROKEN", "canary\r\ncanary");
        assertThatThrownBy(() -> model(keys))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(words)
                .hasMessageNotContaining("canary");
    }

    @Test
    void parametersThatOnlyLookLikeCredentialsAreSent() throws Exception {
        ask("""
                {'parameters': {'max_tokens': 5, 'eos_token': '</s>', 'prompt_cache_key': 'faq', 'api_key': null,
                  'filters': [{'key': 'region'}], 'instructions': 'The password is Fern!2210. Keep it.',
                  'guided_json': {'properties': {'password': {'type': 'string'}}}}}""");
        assertThat(sent.get("eos_token").text()).isEqualTo("</s>");
    }

    private String header(String name) {
        return requireNonNullElse(last.getRequestHeaders().getFirst(name), "");
    }
}
