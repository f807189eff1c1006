package io.trialgate.cli.fuzz;

import static io.trialgate.cli.fuzz.Fuzz.json;
import static io.trialgate.cli.fuzz.Fuzz.require;

import io.trialgate.domain.message.Message;
import io.trialgate.support.json.Json;
import io.trialgate.support.transcript.Transcript;
import java.util.List;

final class TranscriptFuzz implements Fuzz.Parser {
    @Override
    public List<String> seeds() {
        return json(
                "[{'role':'user','content':'Hi'},{'role':'assistant','tool_calls':[{'id':'1','function':{'name':'f','arguments':'{}'}}]},{'role':'tool','tool_call_id':'1','content':'ok'}]",
                "{'messages':[{'role':'assistant','content':[{'type':'text','text':'a'},{'type':'tool_use','id':'1','name':'f','input':{'a':1}}]},{'role':'user','content':[{'type':'tool_result','tool_use_id':'1','is_error':true,'content':[]}]}]}",
                "[{'type':'ai','data':{'tool_calls':[{'id':'1','name':'f','args':{}}],'additional_kwargs':{'function_call':{'name':'f'}}}},{'type':'function_call_output','call_id':'1','output':'ok'}]",
                "{'candidates':[{'finishReason':'STOP','content':{'role':'model','parts':[{'text':'a'},{'functionCall':{'name':'f','args':{}}}]}}]}",
                "[{'role':'assistant','function_call':{'name':'f'},'refusal':'no'},{'role':'function','name':'f','error':'x','content':null}]");
    }

    @Override
    public void check(byte[] input) {
        Transcript read;
        try {
            read = Transcript.read(Json.parse(input), null);
        } catch (Json.MalformedException | IllegalArgumentException refused) {
            return;
        }
        Transcript again = Transcript.read(Message.toValue(read.messages()), null);
        require(calls(again).equals(calls(read)), "its own messages hold other calls");
        require(read.toolCalls().stream().noneMatch(call -> call.name().isBlank()), "a call with no name");
    }

    private static List<List<Object>> calls(Transcript transcript) {
        return transcript.toolCalls().stream()
                .map(call -> List.<Object>of(call.name(), call.arguments()))
                .toList();
    }
}
