package io.trialgate.support.transcript;

import static io.trialgate.support.transcript.Quoted.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import io.trialgate.support.text.BoundedPattern;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TranscriptTest {
    private static Transcript read(String messages) throws Json.MalformedException {
        return Transcript.read(json("[" + messages + "]"), null);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            chat           | {'role':'assistant','tool_calls':[{'id':'1','function':{'name':'f','arguments':'{`n`:1}'}}]},{'role':'tool','tool_call_id':'1','content':'ok'},{'role':'assistant','content':'Done'}
            flat           | {'role':'assistant','tool_calls':[{'id':'1','name':'f','arguments':{'n':1}}]},{'role':'tool','id':'1','content':'ok','error':false},{'role':'assistant','content':'Done'}
            Foundry        | {'role':'assistant','content':[{'type':'tool_call','tool_call_id':'1','name':'f','arguments':{'n':1}}]},{'role':'tool','tool_call_id':'1','content':[{'type':'tool_result','tool_result':'ok'}]},{'role':'assistant','content':'Done'}
            Anthropic      | {'role':'assistant','content':[{'type':'tool_use','id':'1','name':'f','input':{'n':1}}]},{'role':'user','content':[{'type':'tool_result','tool_use_id':'1','content':'ok'}]},{'role':'assistant','content':[{'type':'text','text':'Done'}]}
            Responses      | {'type':'reasoning','summary':[{'type':'summary_text','text':'Hm'}]},{'type':'function_call','id':'fc','call_id':'1','name':'f','arguments':'{`n`:1}'},{'type':'function_call_output','call_id':'1','output':'ok'},{'type':'message','role':'assistant','content':[{'type':'output_text','text':'Done'}]}
            LangChain      | {'type':'ai','content':[],'tool_calls':[{'id':'1','name':'f','args':{'n':1},'type':'tool_call'}],'invalid_tool_calls':[]},{'type':'tool','tool_call_id':'1','content':'ok','status':'success'},{'type':'ai','content':'Done'}
            LangChain lc   | {'lc':1,'type':'constructor','id':['langchain','AIMessage'],'kwargs':{'content':null,'additional_kwargs':{'tool_calls':[{'id':'1','function':{'name':'f','arguments':'{`n`:1}'}}]}}},{'lc':1,'type':'constructor','id':['ToolMessage'],'kwargs':{'tool_call_id':'1','content':'ok'}},['ai','Done']
            LangChain data | {'type':'ai','data':{'tool_calls':[{'id':'1','name':'f','args':{'n':1}}],'additional_kwargs':{'function_call':{'name':'f','arguments':'{`n`: 1}'}}}},{'type':'tool','data':{'tool_call_id':'1','content':'ok'}},{'type':'AIMessageChunk','data':{'content':'Done'}}
            streamed twice | {'type':'ai','content':[{'type':'tool_use','id':'1','name':'f','input':{}}],'tool_calls':[{'id':'1','name':'f','args':{'n':1}}],'tool_call_chunks':[{'name':'f','args':'{`n`:1}'}]},{'type':'tool','tool_call_id':'1','content':'ok'},{'type':'ai','content':'Done'}
            LangChain4j    | {'type':'AI','toolExecutionRequests':[{'id':'1','name':'f','arguments':'{`n`:1}'}]},{'type':'TOOL_EXECUTION_RESULT','id':'1','toolName':'f','text':'ok'},{'type':'AI','text':'Done','thinking':'Hm'}
            Spring AI      | {'messageType':'ASSISTANT','text':null,'media':[],'metadata':{'finishReason':'TOOL_CALLS'},'toolCalls':[{'id':'1','type':'function','name':'f','arguments':'{`n`:1}'}]},{'messageType':'TOOL','text':'','responses':[{'id':'1','name':'f','responseData':'ok'}]},{'messageType':'ASSISTANT','text':'Done','toolCalls':[]}
            Bedrock        | {'role':'assistant','content':[{'toolUse':{'toolUseId':'1','name':'f','input':{'n':1}}}]},{'role':'user','content':[{'toolResult':{'toolUseId':'1','content':[{'text':'ok'}],'status':'success'}}]},{'role':'assistant','content':'Done'}
            Gemini         | {'role':'model','parts':[{'text':'Hm','thought':true},{'functionCall':{'id':'1','name':'f','args':{'n':1}},'thoughtSignature':'x'}]},{'parts':[{'function_response':{'id':'1','name':'f','response':'ok'},'text':null}]},{'role':'model','parts':[{'text':'Do'},{'text':'ne'}]}
            Vercel         | {'role':'assistant','content':[{'type':'tool-call','toolCallId':'1','toolName':'f','input':{'n':1}}]},{'role':'tool','content':[{'type':'tool-result','toolCallId':'1','toolName':'f','output':{'type':'text','value':'ok'}}]},{'role':'assistant','content':'Done'}
            Vercel UI      | {'role':'assistant','parts':[{'type':'step-start'},{'type':'tool-f','toolCallId':'1','state':'output-available','input':{'n':1},'output':'ok'},{'type':'reasoning','text':'Hm'},{'type':'text','text':'Done'}]}
            Vercel UI 4    | {'role':'assistant','parts':[{'type':'tool-invocation','toolInvocation':{'state':'result','toolCallId':'1','toolName':'f','args':{'n':1},'result':'ok'}},{'type':'text','text':'Done'}],'toolInvocations':[{'state':'result','toolCallId':'1','toolName':'f','args':{'n':1},'result':'ok'}]}
            OpenTelemetry  | {'role':'assistant','parts':[{'type':'tool_call','id':'1','name':'f','arguments':{'n':1}}]},{'role':'tool','parts':[{'type':'tool_call_response','id':'1','response':'ok'}]},{'role':'assistant','parts':[{'type':'text','content':'Done'}]}
            MCP call       | {'type':'mcp_call','id':'1','name':'f','server_label':'s','arguments':'{`n`:1}','output':'ok','error':null},{'role':'assistant','content':'Done'}
            """)
    void everyFormGivesTheSameTranscript(String form, String messages) throws Exception {
        Transcript transcript = read(messages);
        assertThat(transcript.lastAssistantText()).as(form).isEqualTo("Done");
        assertThat(transcript.toolCalls()).containsExactly(new ToolCall("f", json("{'n':1}"), Value.of("ok"), true));
        assertThat(Message.toValue(transcript.messages())).isEqualTo(json("""
                [{'role':'assistant','content':null,'tool_calls':[{'id':'1','type':'function','function':{'name':'f','arguments':'{`n`:1}'}}]},
                 {'role':'tool','tool_call_id':'1','content':'ok'}, {'role':'assistant','content':'Done'}]"""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'role':'developer','name':'kim','content':''}",
                "{'role':'assistant','content':null}",
                "{'role':'assistant','content':42}",
                "{'role':'assistant','content':['a']}",
                "{'role':'assistant','content':[{'text':'a'}]}",
                "{'role':'assistant','content':[{'action':'refund','amount':3}]}",
                "{'role':'assistant','content':[{'type':'thinking','thinking':'Hm','signature':'s'},{'type':'text','text':'a','citations':null}]}",
                "{'role':'user','content':[{'type':'text','text':'a'},{'type':'image_url','image_url':{'url':'u'}},{'type':'sticker'}]}"
            })
    void contentThatIsNotJustTypedTextIsKeptAsWritten(String message) throws Exception {
        assertThat(read(message).messages().get(0).toValue()).isEqualTo(json(message));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'role':'assistant','content':[{'type':'reasoning_text','text':'Maybe'},{'type':'text','text':'No'}]}",
                "{'role':'assistant','content':[{'reasoningContent':{'reasoningText':{'text':'Maybe'}}},{'text':'No'}]}",
                "{'role':'assistant','content':'No','reasoning_content':'Maybe'}",
                "{'role':'assistant','content':' <think>Maybe</think> No'}",
                "{'role':'assistant','content':'No'},{'role':'assistant','phase':'commentary','content':'Maybe'}",
                "{'role':'assistant','content':null,'refusal':'No'}",
                "{'role':'assistant','content':[{'type':'refusal','refusal':'No'}]}"
            })
    void reasoningIsNoAnswerAndARefusalIsOne(String messages) throws Exception {
        assertThat(read(messages).lastAssistantText()).isEqualTo("No");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'ai','content':'','invalid_tool_calls':[{'id':'1','name':'f','args':'{oops','error':null}],'additional_kwargs':{'tool_calls':[{'id':'1','function':{'name':'f','arguments':'{oops'}}]}}",
                "{'role':'model','parts':[{'functionCall':{'name':'f'}}]},{'role':'user','parts':[{'functionResponse':{'name':'f','response':{'error':'no'}}}]}",
                "{'role':'model','parts':[{'executableCode':{'code':'1/0'}},{'codeExecutionResult':{'outcome':'OUTCOME_FAILED'}}]}",
                "{'role':'assistant','content':[{'toolUse':{'toolUseId':'1','name':'f'}}]},{'role':'user','content':[{'toolResult':{'toolUseId':'1','status':'error'}}]}",
                "{'role':'assistant','toolCalls':[{'id':'1','name':'f'}]},{'role':'tool','content':[{'type':'tool-result','toolCallId':'1','output':{'type':'error-text','value':'no'}}]}",
                "{'role':'assistant','parts':[{'type':'tool-f','toolCallId':'1','state':'output-error','input':{},'errorText':'no'}]}",
                "{'role':'assistant','content':[{'type':'server_tool_use','id':'1','name':'web_search','input':{}},{'type':'web_search_tool_result','tool_use_id':'1','content':{'type':'web_search_tool_result_error'}}]}",
                "{'type':'web_search_call','id':'1','status':'failed','action':{'query':'q'}}"
            })
    void aFailedCallIsSeenAndDidNotSucceed(String messages) throws Exception {
        assertThat(read(messages).toolCalls()).extracting(ToolCall::succeeded).containsExactly(false);
    }

    @Test
    void aHostedCallIsNamedByItsType() throws Exception {
        assertThat(read("{'type':'file_search_call','id':'1','status':'completed','queries':['q']}")
                        .toolCalls())
                .extracting(ToolCall::signature)
                .containsExactly("file_search(queries=[\"q\"])");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'tool_calls':[{'id':'1','name':'f'},{'id':'1','name':'f'}]",
                "'tool_calls':[{'name':'f'},{'name':'f'}],'function_call':{'name':'f'}",
                "'tool_calls':[{'id':'1','name':'f'}],'toolCalls':[{'id':'2','name':'f'}]",
                "'tool_calls':[{'id':'1','name':'f','args':{'n':1}}],'toolCalls':[{'id':'1','name':'f','args':{'n':2}}]"
            })
    void callsThatOnlyLookAlikeAreTwo(String fields) throws Exception {
        assertThat(read("{'role':'assistant'," + fields + "}").toolCalls()).hasSize(2);
    }

    @Test
    void repeatedCallsMayNotPileUp() {
        List<Object> calls = Collections.nCopies(2001, Map.of("name", "f"));
        Value messages = Value.from(List.of(Map.of("role", "assistant", "tool_calls", calls, "toolCalls", calls)));
        assertThatThrownBy(() -> Transcript.read(messages, null)).hasMessageContaining("limit of 2,000 calls");
    }

    @Test
    void aResultBelongsToTheLatestUnansweredCallAndOnlyAMarkMakesItFail() throws Exception {
        Transcript transcript = Transcript.read(json("""
                [{'role':'assistant','tool_calls':[{'id':'1','name':'a'},{'id':'1','name':'b'},{'id':'2','name':'c'}]},
                 {'role':'tool','tool_call_id':'1','content':'Error: no'}, {'role':'tool','id':'2','content':'x','error':true}]"""), BoundedPattern.compile("^Error"));
        assertThat(transcript.toolCalls()).extracting(ToolCall::succeeded).containsExactly(true, false, false);
        assertThat(transcript.lastAssistantText()).isEmpty();
    }

    @Test
    void keysThatHoldNoOtherCallAreLeftAlone() throws Exception {
        assertThat(read("""
                {'role':'system','content':'','tools':[{'name':'f','parameters':{'type':'object'}}]},
                {'role':'assistant','tool_calls':[{'name':'f','args':{'n':1}}],'tool_plan':'I will look','tool_call_count':1,
                 'recall':'high','tool_uses':[],'raw':{'calls':[{'name':'f','arguments':'{`n`:1}'}]}}""").toolCalls()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            with a role       | 1
            asistant          | {'role':'asistant','content':''}
            neither           | {'role':'assistant'}
            not a list        | {'role':'assistant','content':'','tool_calls':'f'}
            no name           | {'role':'assistant','tool_calls':[{'id':'1'}]}
            no name           | {'role':'assistant','content':[{'type':'tool-call'}]}
            answers no call   | {'role':'tool','tool_call_id':'9','content':''}
            item_reference    | {'type':'item_reference','id':'fc_1'}
            ToolCalls         | {'role':'assistant','content':'','ToolCalls':[{'Name':'f'}]}
            used_tool         | {'role':'assistant','content':'','used_tool':'f'}
            actions           | {'role':'assistant','content':'','actions':[{'do':'f'}]}
            extra             | {'role':'assistant','content':'','extra':{'a':[{'name':'f','input':{}}]}}
            raw               | {'role':'assistant','tool_calls':[{'name':'f'}],'raw':[{'name':'f','args':{'all':true}}]}
            tool_outputs      | {'type':'ai','content':'','additional_kwargs':{'tool_outputs':[{'type':'web_search_call'}]}}
            plugin_run        | {'role':'assistant','content':[{'type':'plugin_run','what':'f'}]}
            serverToolUse     | {'role':'assistant','content':[{'serverToolUse':{'what':'f'}}]}
            functionCall      | {'role':'model','parts':[{'text':'a','functionCall':{'name':'f'}}]}
            tool_output       | {'role':'user','content':[{'type':'tool_output','failed':true}]}
            payload           | {'role':'assistant','tool_calls':[{'name':'f','payload':{'all':true}}]}
            """)
    void whatCannotBeReadIsRefusedByName(String named, String message) {
        assertThatThrownBy(() -> read(message))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(named);
    }
}
