package io.trialgate.support.transcript;

import static io.trialgate.support.transcript.Quoted.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Value;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsagesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'prompt_tokens':10,'completion_tokens':5,'total_tokens':15,'prompt_tokens_details':{'cached_tokens':4}}",
                "{'prompt_tokens':10,'completion_tokens':5,'cache_read_input_tokens':4}",
                "{'prompt_tokens':10,'completion_tokens':5,'prompt_cache_hit_tokens':4}",
                "{'input_tokens':10,'output_tokens':5,'input_tokens_details':{'cached_tokens':4}}",
                "{'input_tokens':6,'output_tokens':5,'cache_read_input_tokens':4,'cache_creation_input_tokens':0}",
                "{'input_tokens':10,'output_tokens':5,'input_token_details':{'cache_read':4},'output_token_details':{'reasoning':2}}",
                "{'inputTokens':6,'outputTokens':5,'totalTokens':15,'cacheReadInputTokens':4}",
                "{'promptTokenCount':9,'toolUsePromptTokenCount':1,'cachedContentTokenCount':4,'candidatesTokenCount':2,'thoughtsTokenCount':3}",
                "{'prompt_token_count':10,'cached_content_token_count':4,'thoughts_token_count':5,'candidates_token_count':null,'total_token_count':15}",
                "{'inputTokens':10,'outputTokens':5,'inputTokenDetails':{'cacheReadTokens':4}}",
                "{'inputTokens':{'total':10,'cacheRead':4},'outputTokens':{'total':5}}",
                "{'inputTokenCount':10,'outputTokenCount':5,'inputTokensDetails':{'cachedTokens':4}}",
                "{'input':10,'total':'15','cached_input':4}"
            })
    void usageIsReadInEverySpelling(String usage) throws Exception {
        assertThat(Usages.read(json(usage))).contains(new Usage(10, 4, 5, null, null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'input_tokens':3,'output_tokens':5,'cache_read_input_tokens':4,'cache_creation_input_tokens':3}",
                "{'inputTokens':3,'outputTokens':5,'cacheReadInputTokens':4,'cacheWriteInputTokens':3}",
                "{'prompt_tokens':10,'completion_tokens':5,'cache_read_input_tokens':4,'cache_creation_input_tokens':3}",
                "{'prompt_tokens':10,'completion_tokens':5,'prompt_tokens_details':{'cached_tokens':4,'cache_write_tokens':3}}",
                "{'input_tokens':10,'output_tokens':5,'input_tokens_details':{'cached_tokens':4,'cache_write_tokens':3}}",
                "{'input_tokens':10,'output_tokens':5,'input_token_details':{'cache_read':4,'cache_creation':3}}",
                "{'inputTokens':10,'outputTokens':5,'inputTokenDetails':{'cacheReadTokens':4,'cacheWriteTokens':3}}",
                "{'inputTokens':{'total':10,'cacheRead':4,'cacheWrite':3},'outputTokens':{'total':5}}",
                "{'input_tokens':10,'output_tokens':5,'cached_input_tokens':4,'cache_write_tokens':3}"
            })
    void cacheWritesAreReadInEverySpelling(String usage) throws Exception {
        assertThat(Usages.read(json(usage))).contains(new Usage(10, 4, 3, 5, null, null));
    }

    @Test
    void cacheWritesNeverExceedTheStatedInput() throws Exception {
        assertThat(Usages.read(json("{'prompt_tokens':10,'completion_tokens':5,'cache_creation_input_tokens':90}")))
                .contains(new Usage(10, 0, 10, 5, null, null));
    }

    @Test
    void cachedTokensThatCannotBeWithinTheInputAreBesideIt() throws Exception {
        assertThat(Usages.read(json("{'inputTokens':1,'cachedInputTokens':9,'outputTokens':5,'totalTokens':6}")))
                .contains(new Usage(10, 9, 5, null, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            2.75 | 'is_byok':true,'cost_details':{'upstream_inference_cost':2.5}
            0.25 | 'is_byok':false,'cost_details':{'upstream_inference_cost':0.25}
                 | 'is_byok':true
            """)
    void withYourOwnKeyTheProvidersBillIsAdded(BigDecimal cost, String fields) throws Exception {
        assertThat(Usages.read(json("{'total_tokens':1,'cost':0.25," + fields + "}"))
                        .orElseThrow()
                        .cost())
                .isEqualTo(cost);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"7", "{'tokns':1}", "{'input':1}", "{'total':-1}", "{'total':1.5}", "{'total':1,'cost':'free'}"})
    void unreadableUsageIsNeverZero(String usage) throws Exception {
        Value value = json(usage);
        assertThatThrownBy(() -> Usages.read(value)).isInstanceOf(IllegalArgumentException.class);
    }
}
