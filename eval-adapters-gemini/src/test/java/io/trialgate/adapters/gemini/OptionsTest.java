package io.trialgate.adapters.gemini;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Model;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest extends LoopbackGemini {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'model': 'flash-2.5'}                                    | /v1beta/models/flash-2.5:generateContent
            {'model': 'models/flash-2.5'}                             | /v1beta/models/flash-2.5:generateContent
            {'model': 'tunedModels/ours'}                             | /v1beta/tunedModels/ours:generateContent
            {'base_url': 'ORIGIN/v1/models/'}                         | /v1/models/m:generateContent
            {'base_url': 'ORIGIN/v1beta/models/other:generateContent'} | /v1beta/models/m:generateContent
            {'base_url': 'ORIGIN/gateway?team=7', 'stream': true}     | /gateway/models/m:streamGenerateContent?team=7&alt=sse
            """)
    void theAddressNamesTheModel(String keys, String address) throws Exception {
        ask(keys);
        assertThat(last.getRequestURI()).hasToString(address);
    }

    @Test
    void bothSpellingsOfANameAreOneBuild() {
        model("{'model': 'models/flash'}");
        Value prefixed = description;
        model("{'model': 'flash'}");
        assertThat(description).isEqualTo(prefixed);
    }

    @Test
    void theUsualKeyGoesInAHeaderAndOnlyWhereTheEnvironmentPoints() throws Exception {
        variables.put("GEMINI_API_KEY", "made-up-key");
        ask("{}");
        assertThat(last.getRequestHeaders().getFirst("x-goog-api-key")).isNull();

        variables.put("GOOGLE_GEMINI_BASE_URL", origin());
        ask("{'base_url': null}");
        assertThat(last.getRequestHeaders().getFirst("x-goog-api-key")).isEqualTo("made-up-key");
        assertThat(last.getRequestURI()).hasToString("/v1beta/models/m:generateContent");
        assertThat(description.toString()).doesNotContain("made-up-key");
    }

    @Test
    void parametersFindTheirPlaceInEitherSpelling() throws Exception {
        ask("""
                {'parameters': {'temperature': 0, 'top_p': 0.5, 'seed': null, 'generation_config': {'newSetting': 1},
                 'safety_settings': [{'threshold': 'OFF'}], 'serviceTier': 'flex'}}""");
        assertThat(sent).isEqualTo(json("""
                {'contents': [{'role': 'user', 'parts': [{'text': 'hi'}]}], 'safetySettings': [{'threshold': 'OFF'}],
                 'serviceTier': 'flex', 'generationConfig': {'temperature': 0, 'topP': 0.5, 'newSetting': 1}}"""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'parameters': {'max_tokens': 9}}                                       | maxOutputTokens
            {'parameters': {'reasoning_effort': 'low'}}                             | thinkingConfig
            {'parameters': {'system_instruction': 'Be brief.'}}                     | use 'system'
            {'parameters': {'contents': []}}                                        | comes from the case
            {'parameters': {'topK': 1, 'generationConfig': {'top_k': 2}}}           | given twice
            {'parameters': {'generationConfig': 3}}                                 | expected keys and values
            {'parameters': {'candidate_count': 2}}                                  | must be 1
            {'parameters': {'tools': [{'mcpServers': []}]}}                         | 'mcpServers' is no tool
            {'parameters': {'tools': ['googleSearch']}}                             | expected a list such as
            {'parameters': {'responseSchema': {}}, 'output_schema': {}}             | both set
            {'parameters': {'responseMimeType': 'text/plain'}, 'output_schema': {}} | both set
            {'model': 'm?key=1'}                                                    | expected a name
            {'model': '../files'}                                                   | expected a name
            {'base_url': 'ORIGIN/v1beta?key=made-up'}                               | api_key_env
            """)
    void mistakesAreRefusedAtLoad(String keys, String advice) {
        assertThatThrownBy(() -> model(keys))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'output_schema': {'title': 'own'}}                      | false | {'responseMimeType': 'application/json', 'responseJsonSchema': {'title': 'own'}}
            {'output_schema': {'title': 'own'}}                      | true  | {'responseMimeType': 'application/json', 'responseJsonSchema': {'title': 'asked'}}
            {'parameters': {'responseSchema': {}, 'seed': 1}}        | true  | {'responseMimeType': 'application/json', 'responseJsonSchema': {'title': 'asked'}, 'seed': 1}
            {'parameters': {'responseMimeType': 'text/plain'}}       | true  | {'responseMimeType': 'text/plain'}
            """)
    void aRequestsFormatComesFirstUnlessTheModelTakesNone(String keys, boolean asked, String config) throws Exception {
        Model.Format format = asked ? new Model.Format("verdict", json("{'title': 'asked'}")) : null;
        model(keys).complete(new Model.Request(List.of(QUESTION), List.of(), format));
        assertThat(sent.get("generationConfig")).isEqualTo(json(config));
    }
}
