package io.trialgate.adapters.gemini;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Finish;
import io.trialgate.domain.ToolCall;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeminiEventJoinerTest extends LoopbackGemini {
    private static final String STREAM = "{'stream': true}";

    private void stream(String... chunks) {
        reply = Stream.of(chunks)
                .map(chunk -> "data: " + chunk.replace("\n", "") + "\r\n\r\n")
                .collect(joining());
    }

    private static String chunk(String parts) {
        return "{'candidates': [{'content': {'role': 'model', 'parts': [" + parts + "]}, 'index': 0}]}";
    }

    @Test
    void theJoinedReplyEqualsThePlainOne() throws Exception {
        String call = "{'functionCall': {'name': 'find', 'args': {'n': 1}}, 'thoughtSignature': 'A'}";
        reply = """
                {'candidates': [{'content': {'parts': [{'text': 'Blue or red?', 'thought': true}, {'text': 'It is red.'}, %s,
                   {'text': '', 'thoughtSignature': 'B'}]}, 'finishReason': 'STOP', 'groundingMetadata': {'webSearchQueries': ['sky', 'sea']}}],
                 'modelVersion': 'm-001', 'usageMetadata': {'promptTokenCount': 9, 'candidatesTokenCount': 4, 'thoughtsTokenCount': 3}}""".formatted(call);
        Model.Reply plain = ask("{}");
        stream(
                "{'modelVersion': 'm-001', 'usageMetadata': {'promptTokenCount': 9, 'candidatesTokenCount': 1}}",
                chunk("{'text': 'Blue o', 'thought': true}"),
                chunk("{'text': 'r red?', 'thought': true}, {'text': 'It is'}"),
                "{'candidates': [{'groundingMetadata': {'webSearchQueries': ['sky']}}]}",
                chunk("{'text': ' '}, {'text': 'red.'}, " + call + ", {'text': ''}"),
                replyOf("STOP", "{'text': '', 'thoughtSignature': 'B'}"),
                "{'candidates': [{'groundingMetadata': {'webSearchQueries': ['sky', 'sea']}}]}",
                "{'usageMetadata': {'candidatesTokenCount': 4, 'thoughtsTokenCount': 3}}");
        Model.Reply joined = ask(STREAM);
        assertThat(joined.firstToken()).isNotNull();
        assertThat(joined).isEqualTo(plain.withFirstToken(joined.firstToken()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'usageMetadata': {'promptTokenCount': 9}}",
                "[DONE]",
                "{'candidates': [{'finishReason': 'FINISH_REASON_UNSPECIFIED'}]}",
                "{'candidates': [{'finishReason': 'STOP', 'index': 1}]}",
                "{'error': {'code': 503, 'message': 'The model is overloaded.'}}",
                "{'candidates': [{"
            })
    void aStreamThatDoesNotFinishIsAnOutageThatKeepsItsCalls(String last) {
        stream(chunk("{'text': 'Here is'}, {'functionCall': {'name': 'erase'}}"), last);
        Failure failure = failure(STREAM);
        assertThat(failure).returns(Failure.Kind.ENVIRONMENT, Failure::kind).returns(true, Failure::isRetryable);
        assertThat(failure.toolCalls()).extracting(ToolCall::name).containsExactly("erase");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'error': {'code': 500, 'message': 'Internal.'}}",
                "{'candidates': [{'content': {'parts': [{'text': 'and'}]}}]}"
            })
    void anEarlierStopDoesNotVouchForWhatFollows(String last) {
        stream(replyOf("STOP", "{'text': 'red'}"), last);
        assertThat(failure(STREAM).kind()).isEqualTo(Failure.Kind.ENVIRONMENT);
    }

    @Test
    void aFilterHoldsWhateverFollows() throws Exception {
        stream(chunk("{'text': 'The secret is'}"), replyOf("SAFETY", ""), replyOf("STOP", ""));
        assertThat(ask(STREAM)).returns(Finish.CUT_OFF, Model.Reply::finish).returns("", Model.Reply::text);
    }

    @Test
    void aBlockedPromptEndsAStream() {
        stream("{'promptFeedback': {'blockReason': 'SAFETY'}}");
        assertThat(failure(STREAM).kind()).isEqualTo(Failure.Kind.TARGET);
    }
}
