package io.trialgate.grader.deterministic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.support.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComparedCallTest {
    private static Value json(String text) throws Json.MalformedException {
        return Json.parse(text.replace('\'', '"'));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'tool_use','name':'purge','input':{'all':true}}",
                "{'name':'purge','args':{'all':true},'arguments':{}}",
                "{'toolName':'purge','input':{'all':true}}",
                "{'functionCall':{'name':'purge','args':{'all':true}}}",
                "{'toolUse':{'name':'purge','input':{'all':true}}}",
                "{'function':{'name':'purge'},'arguments':{'all':true}}"
            })
    void bothSidesKeepTheArgumentsOfEverySpelling(String written) throws Exception {
        ComparedCall call = new ComparedCall("purge", json("{'all':true}"));
        assertThat(ComparedCall.expected(json(written), "arguments")).isEqualTo(call);
        assertThat(ComparedCall.successful(json(written))).containsExactly(call);
        assertThat(ComparedCall.successful(json("[{'role':'assistant','tool_calls':[" + written + "]}]")))
                .containsExactly(call);
    }

    @Test
    void argumentsUnderAnUnknownKeyAreNotTakenForNone() throws Exception {
        Value written = json("{'name':'purge','all':true}");
        assertThatThrownBy(() -> ComparedCall.successful(written)).hasMessageContaining("key \"all\"");
        assertThatThrownBy(() -> ComparedCall.expected(written, "arguments")).isInstanceOf(Failure.class);
    }
}
