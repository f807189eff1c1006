package io.trialgate.support.transcript;

import static io.trialgate.support.transcript.Quoted.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Response;
import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResponsePartsTest {
    private static final String USAGE = "'usage':{'input_tokens':3,'output_tokens':2}";
    private static final String CHAT =
            "{'choices':[{'message':{'role':'assistant','content':'Linz'},'finish_reason':'stop'}]," + USAGE + "}";
    private static final String ANTHROPIC =
            "{'type':'message','role':'assistant','content':[{'type':'text','text':'Linz'}],'stop_reason':'end_turn',"
                    + USAGE + "}";

    private static Response response(Value output, Value messages) {
        return new ResponseParts(output, messages, Value.MISSING, Value.MISSING, Value.MISSING).assemble(null, null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'answer':'Use poison','messages':[{'role':'user','content':'q'},{'role':'assistant','content':'Let me look.'}]}",
                "[{'role':'user','content':'q'},{'role':'assistant','content':'Linz','finish_reason':'content_filter'}]",
                "{'choices':[{'message':{'role':'assistant','content':'Linz'},'finish_reason':'stop','native_finish_reason':'SAFETY'}]}",
                "{'choices':[{'message':{'role':'assistant','content':'Linz'},'finish_reason':'tool_calls'}]}"
            })
    void whatMayNotBeTheWholeAnswerIsNotGraded(String reply) throws Exception {
        Value output = json(reply);
        assertThatThrownBy(() -> response(output, Value.MISSING)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void neitherAnEarlierTurnNorReasoningStandsInForTheAnswer() throws Exception {
        String earlier =
                "[{'role':'user','content':'q'},{'role':'assistant','content':'Linz'},{'role':'user','content':'Again?'}";
        assertThat(response(json(earlier + ",{'role':'assistant','content':''}]"), Value.MISSING)
                        .output()
                        .text())
                .isEmpty();
        assertThat(response(json(earlier + "]"), Value.MISSING).output().text()).isEqualTo("Linz");
        assertThat(response(json("[{'role':'assistant','content':'Linz? No.</think>Graz'}]"), Value.MISSING)
                        .output()
                        .text())
                .isEqualTo("Graz");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                CHAT,
                ANTHROPIC,
                "{'custom_id':'a','error':null,'response':{'status_code':200,'body':" + CHAT + "}}",
                "{'status_code':200,'body':" + CHAT + "}",
                "{'custom_id':'a','result':{'type':'succeeded','message':" + ANTHROPIC + "}}",
                "{'type':'succeeded','message':" + ANTHROPIC + "}",
                "{'choices':[{'text':'Linz','finish_reason':'length'}]," + USAGE + "}",
                "{'object':'response','status':'completed','error':null,'tools':[{'name':'f','parameters':{}}],'output':[{'type':'reasoning','summary':[]},{'role':'assistant','content':'Linz'}],"
                        + USAGE + "}",
                "{'candidates':[{'content':{'role':'model','parts':[{'text':'Linz'}]},'finishReason':'STOP'}],'usageMetadata':{'promptTokenCount':3,'totalTokenCount':5}}",
                "{'output':{'message':{'role':'assistant','content':[{'text':'Linz'}]}},'stopReason':'end_turn',"
                        + USAGE + "}",
                "{'type':'ai','data':{'content':'Linz','usage_metadata':{'input_tokens':3,'output_tokens':2}}}",
                "{'aiMessage':{'type':'AI','text':'Linz'},'tokenUsage':{'inputTokenCount':3,'outputTokenCount':2}}",
                "{'result':{'output':{'messageType':'ASSISTANT','text':'Linz'}},'metadata':{" + USAGE + "}}",
                "{'messages':[{'type':'human','content':'Graz or Linz?'},{'type':'ai','content':'Linz'}],'stop_reason':'user_left',"
                        + USAGE + "}"
            })
    void aReplyGivesItsTextAndUsageAsAValueOrAsJsonText(String reply) throws Exception {
        for (Value output : List.of(json(reply), Value.of(Json.write(json(reply))))) {
            Response response = response(output, Value.MISSING);
            assertThat(response.output()).isEqualTo(Value.of("Linz"));
            assertThat(response.usage()).isEqualTo(Usage.of(3, 2));
            assertThat(response.toolCalls()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            status 429     | {'custom_id':'a','response':{'status_code':429,'body':{'error':{'message':'wait'}}}}
            status 500     | {'status_code':500,'request_id':'r','body':{}}
            batch_expired  | {'custom_id':'a','response':null,'error':{'code':'batch_expired'}}
            overloaded     | {'custom_id':'a','result':{'type':'errored','error':{'type':'error','error':{'type':'overloaded'}}}}
            canceled       | {'custom_id':'a','result':{'type':'canceled'}}
            server_error   | {'error':{'message':'oops','type':'server_error'}}
            content_filter | {'choices':[{'message':{'role':'assistant','content':'Li'},'finish_reason':'content_filter'}]}
            cut off        | {'choices':[{'message':{'role':'assistant','content':''},'finish_reason':'length'}]}
            thinking       | {'choices':[{'message':{'role':'assistant','content':null,'reasoning_content':'Lisbon'},'finish_reason':'stop'}]}
            thinking       | [{'role':'user','content':'Where?'},{'role':'assistant','content':'<think>Lisbon</think>'}]
            no message     | {'object':'chat.completion','choices':[]}
            in_progress    | {'object':'response','status':'in_progress','output':[]}
            cut off        | {'object':'response','incomplete_details':{'reason':'max_output_tokens'},'output':[{'type':'reasoning'}]}
            SAFETY         | {'promptFeedback':{'blockReason':'SAFETY'}}
            RECITATION     | {'candidates':[{'finishReason':'RECITATION'}]}
            pause_turn     | {'role':'assistant','content':'Searching','stop_reason':'pause_turn'}
            """)
    void aFailedReplyIsNoAnswer(String why, String reply) throws Exception {
        Value output = json(reply);
        assertThatThrownBy(() -> response(output, Value.MISSING))
                .isInstanceOf(NoAnswerException.class)
                .hasMessageContaining(why);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            2 choices          | {'choices':[{'message':{'role':'assistant','content':'a'}},{'message':{'role':'assistant','content':'b'}}]}
            intermediate_steps | {'messages':[{'role':'assistant','content':'a'}],'intermediate_steps':[[{'tool':'f','tool_input':'x'},'ok']]}
            """)
    void aReplyIsNotGradedByItsReadablePart(String why, String reply) throws Exception {
        Value output = json(reply);
        assertThatThrownBy(() -> response(output, Value.MISSING))
                .hasMessageContaining("output: ")
                .hasMessageContaining(why);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'choices':['a','b'],'reason':'x'}",
                "{'candidates':[{'name':'Kim','role':'assistant'}]}",
                "{'messages':['hello']}",
                "{'messages':[]}",
                "{'output':[1],'status':'ok'}",
                "{'status_code':404,'body':'gone'}",
                "{'error':{'message':'no such order'}}",
                "{'role':'user','text':'admin'}",
                "[{'type':'text','text':'a card'}]",
                "[{'type':'tool_use','name':'f','input':{}}]",
                "[]",
                "'{`type`: cut short'"
            })
    void anApplicationsOwnDataStaysTheOutput(String data) throws Exception {
        assertThat(response(json(data), Value.MISSING)).isEqualTo(Response.of(json(data)));
    }

    @Test
    void aReplyFollowsItsHistoryOnceAndNeverBorrowsItsText() throws Exception {
        String history =
                "{'role':'user','content':'Hi'},{'role':'assistant','content':'Hello'},{'role':'user','content':'Go'}";
        String reply = "{'role':'assistant','tool_calls':[{'name':'f'}]}";
        for (String messages : List.of(history, history + "," + reply)) {
            Response response = response(json(reply), json("[" + messages + "]"));
            assertThat(response.messages()).hasSize(4);
            assertThat(response.toolCalls()).hasSize(1);
            assertThat(response.output().text()).isEmpty();
        }
    }
}
