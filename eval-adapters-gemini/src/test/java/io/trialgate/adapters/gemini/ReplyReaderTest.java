package io.trialgate.adapters.gemini;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Finish;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.transcript.Transcript;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplyReaderTest extends LoopbackGemini {
    @Test
    void thoughtsAreNoAnswerButCountAsOutput() throws Exception {
        reply = """
                {'candidates': [{'finishReason': 'STOP', 'content': {'parts': [{'text': 'Blue?', 'thought': true},
                  {'text': 'r', 'inlineData': null}, {'text': 'ed', 'thought': false}, {'thoughtSignature': 'SIG'}]}}], 'modelVersion': 'm-001',
                 'usageMetadata': {'promptTokenCount': 100, 'cachedContentTokenCount': 60, 'toolUsePromptTokenCount': 30,
                  'candidatesTokenCount': 5, 'thoughtsTokenCount': 20, 'totalTokenCount': 155}}""";
        Model.Reply read = ask("{}");
        assertThat(List.of(read.text(), read.reasoning(), read.revision())).containsExactly("red", "Blue?", "m-001");
        assertThat(read.usage()).isEqualTo(new Usage(130, 60, 25, null, null));
    }

    @ParameterizedTest
    @CsvSource({
        "MAX_TOKENS, half",
        "CONTINUATION, half",
        "SAFETY, ''",
        "RECITATION, ''",
        "LANGUAGE, ''",
        "BLOCKLIST, ''",
        "PROHIBITED_CONTENT, ''",
        "SPII, ''",
        "IMAGE_SAFETY, ''",
        "IMAGE_PROHIBITED_CONTENT, ''",
        "IMAGE_RECITATION, ''"
    })
    void aLimitCutsOffAndAFilterLeavesNothing(String reason, String text) throws Exception {
        reply = replyOf(reason, "{'text': 'half'}");
        Model.Reply read = ask("{}");
        assertThat(read.finish()).isEqualTo(Finish.CUT_OFF);
        assertThat(read.text()).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            MALFORMED_FUNCTION_CALL   | {'text': 'a'}                                            | TARGET      | false
            UNEXPECTED_TOOL_CALL      | {'text': 'a'}                                            | TARGET      | false
            TOO_MANY_TOOL_CALLS       | {'text': 'a'}                                            | TARGET      | false
            OTHER                     | {'text': 'a'}                                            | ENVIRONMENT | false
            NEW_REASON                | {'text': 'a'}                                            | ENVIRONMENT | false
            FINISH_REASON_UNSPECIFIED | {'text': 'a'}                                            | ENVIRONMENT | true
            STOP                      | ""                                                       | ENVIRONMENT | true
            STOP                      | {'text': ''}                                             | ENVIRONMENT | true
            STOP                      | {}                                                       | ENVIRONMENT | true
            STOP                      | {'text': 'a'}, {'inlineData': {'data': 'AA'}}            | ENVIRONMENT | false
            STOP                      | {'text': 'a', 'newPart': {}}                             | ENVIRONMENT | false
            STOP                      | {'functionCall': {'name': 'f', 'willContinue': true}}    | ENVIRONMENT | false
            STOP                      | {'functionCall': {'args': {}}}                           | ENVIRONMENT | true
            STOP                      | {'functionCall': {'name': 'f', 'args': [1]}}             | ENVIRONMENT | true
            STOP                      | {'text': 'a', 'thought': 'true'}                         | ENVIRONMENT | true
            STOP                      | {'text': 7}                                              | ENVIRONMENT | true
            """)
    void anythingElseIsNoAnswer(String reason, String parts, Failure.Kind kind, boolean retried) {
        reply = replyOf(reason, parts);
        Failure failure = failure("{}");
        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure.isRetryable()).isEqualTo(retried);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "<html>", "{'candidates': [{'finishReason': 'STOP'}, {'finishReason': 'STOP'}]}"})
    void aGarbledBodyIsAskedForAgain(String body) {
        reply = body;
        assertThat(failure("{}").isRetryable()).isTrue();
    }

    @Test
    void aBlockedPromptIsTheTargetsFailure() {
        reply = "{'promptFeedback': {'blockReason': 'PROHIBITED_CONTENT'}}";
        assertThat(failure("{}"))
                .hasMessageContaining("PROHIBITED_CONTENT")
                .returns(Failure.Kind.TARGET, Failure::kind);
    }

    @Test
    void aFailureCarriesTheCallsThatWereMade() {
        reply = replyOf(
                "TOO_MANY_TOOL_CALLS", "{'executableCode': {'code': '1'}}, {'functionCall': {'name': 'erase'}}");
        assertThat(failure("{}").toolCalls()).extracting(ToolCall::name).containsExactly("code_execution", "erase");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'executableCode': {'code': '1'}}, {'codeExecutionResult': {'output': '1'}} | 'index': 0 | code_execution
            {'text': ''} | 'groundingMetadata': {'webSearchQueries': ['tides'], 'groundingChunks': [{'web': {}}]} | web_search
            {'text': ''} | 'groundingMetadata': {'groundingChunks': [{'retrievedContext': {}}, {'maps': {}}]} | file_search google_maps
            {'text': ''} | 'groundingMetadata': {'retrievalQueries': ['tides']} | file_search
            {'text': ''} | 'groundingMetadata': {'groundingChunks': [{'newSource': {}}]} | newSource
            {'text': ''} | 'groundingMetadata': {} | ""
            {'text': ''} | 'urlContextMetadata': {'urlMetadata': [{'retrievedUrl': 'u'}]}, 'groundingMetadata': {'groundingChunks': [{'web': {}}]} | url_context
            {'toolCall': {'toolType': 'GOOGLE_SEARCH_WEB'}}, {'toolResponse': {'toolType': 'GOOGLE_SEARCH_WEB'}} | 'groundingMetadata': {'webSearchQueries': ['tides']} | web_search
            """)
    void hostedToolsStandInTheTranscript(String parts, String metadata, String tools) throws Exception {
        reply = "{'candidates': [{'finishReason': 'STOP', 'content': {'parts': [" + parts + ", {'text': 'noon'}]}, "
                + metadata + "}]}";
        Model.Reply read = ask("{}");
        assertThat(read.text()).isEqualTo("noon");
        assertThat(read.toolCalls()).isEmpty();
        List<ToolCall> calls =
                Transcript.read(Message.toValue(List.of(read.message())), null).toolCalls();
        assertThat(String.join(" ", calls.stream().map(ToolCall::name).toList()))
                .isEqualTo(tools);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            400 | INVALID_ARGUMENT    | API key not valid. Please pass a valid API key.                        | FATAL
            400 | INVALID_ARGUMENT    | API key expired. Please renew the API key.                             | FATAL
            400 | FAILED_PRECONDITION | User location is not supported for the API use.                        | FATAL
            400 | INVALID_ARGUMENT    | * GenerateContentRequest.generation_config.temperature: out of range   | FATAL
            400 | INVALID_ARGUMENT    | Function calling with a response mime type: JSON is unsupported        | FATAL
            400 | INVALID_ARGUMENT    | Developer instruction is not enabled for models/m                      | FATAL
            400 | INVALID_ARGUMENT    | Thinking level is not supported for this model.                        | FATAL
            400 | INVALID_ARGUMENT    | * GenerateContentRequest.contents[1].parts: must not be empty          | ENVIRONMENT
            400 | INVALID_ARGUMENT    | The input token count (9) exceeds the maximum number of tokens allowed | TARGET
            403 | PERMISSION_DENIED   | The caller does not have permission                                    | FATAL
            404 | NOT_FOUND           | models/m is not found for API version v1beta                           | FATAL
            429 | RESOURCE_EXHAUSTED  | You exceeded your current quota, please check your plan and billing    | THROTTLED
            429 | RESOURCE_EXHAUSTED  | Your prepayment credits are depleted.                                  | FATAL
            429 | RESOURCE_EXHAUSTED  | Your project has exceeded its monthly spending cap.                    | FATAL
            503 | UNAVAILABLE         | The model is overloaded. Please try again later.                       | ENVIRONMENT
            """)
    void errorsAreClassified(int code, String name, String message, Failure.Kind kind) {
        status = code;
        reply = "{'error': {'code': " + code + ", 'status': '" + name + "', 'message': '" + message + "'}}";
        assertThat(failure("{}")).hasMessageContaining(message).returns(kind, Failure::kind);
    }

    @ParameterizedTest
    @CsvSource({"RequestsPerMinutePerProject, THROTTLED", "RequestsPerDayPerProject, FATAL"})
    void aQuotaStatesItsWaitAndItsPeriodInTheBody(String quota, Failure.Kind kind) {
        status = 429;
        reply = "{'error': {'code': 429, 'message': 'Quota.', 'details': [{'violations': [{'quotaId': '" + quota
                + "'}]}, {'retryDelay': '2.5s'}]}}";
        assertThat(failure("{}")).returns(kind, Failure::kind).returns(Duration.ofMillis(2500), Failure::retryAfter);
    }
}
