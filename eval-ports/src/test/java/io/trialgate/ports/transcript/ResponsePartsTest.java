package io.trialgate.ports.transcript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Response;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.BoundedPattern;
import io.trialgate.ports.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResponsePartsTest {
    private static Value json(String text) throws Json.MalformedException {
        return Json.parse(text.replace('\'', '"'));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'role':'assistant','tool_calls':[{'id':'1','function':{'name':'f','arguments':'{\\'n\\':1}'}}]},{'role':'tool','tool_call_id':'1','content':'ok'}",
                "{'role':'assistant','tool_calls':[{'id':'1','name':'f','arguments':{'n':1}}]},{'role':'tool','id':'1','content':'ok','error':false}",
                "{'role':'assistant','content':[{'type':'tool_call','tool_call_id':'1','name':'f','arguments':{'n':1}}]},{'role':'tool','tool_call_id':'1','content':[{'type':'tool_result','tool_result':'ok'}]}",
                "{'role':'assistant','content':[{'type':'tool_use','id':'1','name':'f','input':{'n':1}}]},{'role':'user','content':[{'type':'tool_result','tool_use_id':'1','content':'ok'}]}"
            })
    void everyFormGivesTheSameResponse(String exchange) throws Exception {
        Value messages = json("[" + exchange + ",{'role':'assistant','content':[{'type':'text','text':'Done'}]}]");
        Response response = new ResponseParts(messages, Value.MISSING, Value.MISSING, Value.MISSING, Value.MISSING)
                .assemble(null, null);
        assertThat(response.output().text()).isEqualTo("Done");
        assertThat(response.toolCalls()).containsExactly(new ToolCall("f", json("{'n':1}"), Value.of("ok"), true));
        assertThat(response.messages()).isEqualTo(json("""
                [{'role':'assistant','content':null,'tool_calls':[{'id':'1','type':'function','function':{'name':'f','arguments':'{\\'n\\':1}'}}]},
                 {'role':'tool','tool_call_id':'1','content':'ok'}, {'role':'assistant','content':'Done'}]"""));
    }

    @Test
    void aResultBelongsToTheLatestUnansweredCallAndOnlyAMarkMakesItFail() throws Exception {
        Transcript transcript = Transcript.read(json("""
                [{'role':'assistant','tool_calls':[{'id':'1','name':'a'},{'id':'1','name':'b'},{'id':'2','name':'c'}]},
                 {'role':'tool','tool_call_id':'1','content':'Error: no'}, {'role':'tool','id':'2','content':'x','error':true}]"""), BoundedPattern.compile("^Error"));
        assertThat(transcript.toolCalls()).extracting(ToolCall::succeeded).containsExactly(true, false, false);
        assertThat(transcript.lastAssistantText()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'hello'",
                "[1]",
                "[{'role':'asistant','content':''}]",
                "[{'role':'assistant'}]",
                "[{'role':'assistant','content':'','tool_calls':'f'}]",
                "[{'role':'assistant','tool_calls':[{'id':'1'}]}]",
                "[{'role':'tool','tool_call_id':'9','content':''}]",
                "[{'role':'assistant','content':[{'type':'tool-call'}]}]"
            })
    void aMalformedTranscriptIsNeverTakenForNoCalls(String messages) throws Exception {
        Value value = json(messages);
        assertThatThrownBy(() -> Transcript.read(value, null)).isInstanceOf(IllegalArgumentException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'prompt_tokens':10,'completion_tokens':5,'total_tokens':15,'prompt_tokens_details':{'cached_tokens':4}}",
                "{'input_tokens':10,'output_tokens':5,'input_tokens_details':{'cached_tokens':4}}",
                "{'input_tokens':6,'output_tokens':5,'cache_read_input_tokens':4}",
                "{'input':10,'total':'15','cached_input':4}"
            })
    void usageIsReadInEverySpelling(String usage) throws Exception {
        assertThat(Usages.read(json(usage))).contains(new Usage(10, 4, 5, null, null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"7", "{'tokns':1}", "{'input':1}", "{'total':-1}", "{'total':1.5}", "{'total':1,'cost':'free'}"})
    void unreadableUsageIsNeverZero(String usage) throws Exception {
        Value value = json(usage);
        assertThatThrownBy(() -> Usages.read(value)).isInstanceOf(IllegalArgumentException.class);
    }
}
