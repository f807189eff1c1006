package io.trialgate.adapters.anthropic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest extends LoopbackProvider {
    @Test
    void theVersionAndTheLimitAreSentAndDescribedEvenAsDefaults() throws Exception {
        ask("{}");
        assertThat(last.getRequestURI()).hasToString("/v1/messages");
        assertThat(last.getRequestHeaders().getFirst("anthropic-version")).isEqualTo("2026-10-21");
        assertThat(sent().get("max_tokens")).isEqualTo(Value.of(16_000));
        assertThat(description)
                .isEqualTo(json("{'model': 'm', 'base_url': '" + origin()
                        + "/v1', 'api_version': '2026-10-21', 'parameters': {'max_tokens': 16000}}"));

        ask("{'api_version': '2023-06-01', 'parameters': {'max_tokens': 7}, 'base_url': 'ORIGIN/v1/messages/'}");
        assertThat(last.getRequestURI()).hasToString("/v1/messages");
        assertThat(last.getRequestHeaders().getFirst("anthropic-version")).isEqualTo("2023-06-01");
        assertThat(sent().get("max_tokens")).isEqualTo(Value.of(7));
    }

    @Test
    void theDefaultLimitLeavesRoomAboveABudgetForThinking() throws Exception {
        ask("{'parameters': {'thinking': {'type': 'enabled', 'budget_tokens': 20000}}}");
        assertThat(sent().get("max_tokens")).isEqualTo(Value.of(36_000));
    }

    @Test
    void noDefaultKeyGoesToAnotherServer() throws Exception {
        variables.putAll(Map.of("ANTHROPIC_API_KEY", "made-up-1", "OPENAI_API_KEY", "made-up-2", "MINE", "made-up-3"));
        ask("{}");
        assertThat(last.getRequestHeaders().values().toString()).doesNotContain("made-up");
        ask("{'api_key_env': 'MINE'}");
        assertThat(last.getRequestHeaders().getFirst("x-api-key")).isEqualTo("made-up-3");
        ask("{'api_key_env': 'MINE', 'api_key_header': 'Authorization'}");
        assertThat(last.getRequestHeaders().getFirst("Authorization")).isEqualTo("Bearer made-up-3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/proxy", "/proxy/", "/proxy/v1", "/proxy/v1/messages"})
    void theVariableOfAnthropicsClientsNamesTheServerAndGetsTheKey(String path) throws Exception {
        variables.putAll(Map.of("ANTHROPIC_API_KEY", "made-up-1", "ANTHROPIC_BASE_URL", origin() + path));
        ask("{'base_url': null}");
        assertThat(last.getRequestURI()).hasToString("/proxy/v1/messages");
        assertThat(last.getRequestHeaders().getFirst("x-api-key")).isEqualTo("made-up-1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'base_url': null} | export ANTHROPIC_API_KEY
            {'base_url': null, 'parameters': {'temperature': 0}} | set api_version: 2023-06-01
            {'api_version': 'latest'} | expected a date
            {'headers': {'Anthropic-Version': '2023-06-01'}} | use api_version
            {'parameters': {'system': 'x'}} | cannot set 'system'
            {'parameters': {'stream': true}} | cannot set 'stream'
            {'parameters': {'mcp_servers': []}} | could not be checked
            {'parameters': {'tools': {'name': 'web_search'}}} | tools: expected a list
            {'parameters': {'output_config': 'low'}} | output_config: expected keys
            {'parameters': {'max_tokens': 0}} | not a whole number above 0
            {'parameters': {'output_config': {'format': null}}, 'output_schema': {}} | remove one
            """)
    void mistakesAreRefusedAtLoad(String keys, String message) {
        assertThatThrownBy(() -> model(keys))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }
}
