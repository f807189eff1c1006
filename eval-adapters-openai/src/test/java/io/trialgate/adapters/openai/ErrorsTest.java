package io.trialgate.adapters.openai;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.ports.Failure;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorsTest extends LoopbackProvider {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            401 | {'error': 'who'} | FATAL | api_key_env
            400 | [{'error': {'code': 400, 'message': 'API key not valid.'}}] | FATAL | api_key_env
            402 | {'error': {'code': 402, 'message': 'x'}} | FATAL | add credit
            429 | {'error': {'type': 'insufficient_quota', 'code': null, 'message': 'x'}} | FATAL | add credit
            429 | {'error': {'code': 'project_spend_limit_exceeded', 'message': 'x'}} | FATAL | add credit
            403 | {'error': {'code': 'unsupported_country', 'message': 'x'}} | FATAL | may not use
            404 | <html>nothing</html> | FATAL | base_url
            400 | {'error': {'code': 400, 'message': 'm is not a valid model ID'}} | FATAL | check model
            308 | moved | FATAL | redirects
            400 | {'error': {'param': 'temperature', 'code': 'unsupported_value', 'message': 'x'}} | FATAL | eval file
            400 | {'error': {'param': 'reasoning_effort', 'message': 'use /v1/responses'}} | FATAL | api: responses
            400 | {'object': 'error', 'code': 400, 'message': 'top_p must be at most 1'} | FATAL | eval file
            400 | {'error': {'code': 400, 'message': 'Invalid top_p: 2'}} | FATAL | replied 400: Invalid
            200 | {'error': {'code': 401, 'message': 'x'}} | FATAL | api_key_env
            400 | {'error': {'code': 'context_length_exceeded', 'param': 'messages', 'message': 'x'}} | TARGET | context_length
            400 | {'object': 'error', 'code': 400, 'message': 'The maximum context length is 9'} | TARGET | maximum
            500 | {'error': {'code': 500, 'type': 'exceed_context_size_error', 'message': 'x'}} | TARGET | 500
            500 | {'error': {'code': 500, 'message': 'Context size has been exceeded.'}} | THROTTLED | Context
            400 | {'error': {'message': 'You have reached your specified API usage limits.'}} | FATAL | add credit
            429 | {'error': {'message': 'Rate limit exceeded: free-models-per-day'}} | FATAL | day's quota
            429 | [{'error': {'message': 'x', 'details': [{'violations': [{'quotaId': 'RequestsPerDayPerModel'}]}, {'retryDelay': '9s'}]}}] | FATAL | day's quota
            429 | [{'error': {'message': 'x', 'details': [{'violations': [{'quotaId': 'RequestsPerMinute'}]}]}}] | THROTTLED | 429
            200 | {'choices': [{'finish_reason': 'function_call_filter: MALFORMED_FUNCTION_CALL'}]} | TARGET | tool call
            200 | {'choices': [{'finish_reason': 'stop', 'native_finish_reason': 'MALFORMED_FUNCTION_CALL'}]} | TARGET | tool call
            200 | {'choices': [{'message': {'content': 'yes'}, 'finish_reason': null}]} | ENVIRONMENT | no finish_reason
            200 | {'choices': [{'message': {'content': 'yes'}, 'finish_reason': 'tool_calls'}]} | ENVIRONMENT | holds no call
            400 | {'error': {'message': 'Provider error', 'metadata': {'raw': 'prompt is too long'}}} | TARGET | too long
            400 | {'error': {'code': 'content_filter', 'param': 'prompt', 'message': 'x'}} | TARGET | content_filter
            403 | {'error': {'code': 403, 'message': 'x', 'metadata': {'reasons': ['violence']}}} | TARGET | 403
            400 | {'error': {'code': 'tool_use_failed', 'message': 'x'}} | TARGET | tool_use_failed
            429 | {'error': {'code': 'rate_limit_exceeded', 'message': 'x'}} | THROTTLED | 429
            429 | <html>slow</html> | THROTTLED | slow
            200 | {'error': {'code': 429, 'message': 'x'}} | THROTTLED | 429
            408 | late | ENVIRONMENT | late
            409 | busy | ENVIRONMENT | busy
            500 | {'error': {'message': 'context deadline exceeded'}} | ENVIRONMENT | deadline
            503 | {'error': {'message': 'moderation is down'}} | ENVIRONMENT | down
            200 | <html>gateway</html> | ENVIRONMENT | not JSON
            200 | {'choices': []} | ENVIRONMENT | no message
            200 | {'choices': [{'message': {'content': 'ye'}, 'error': {'code': 502, 'message': 'lost'}}]} | ENVIRONMENT | lost
            200 | {'choices': [{'message': {'content': 'ye'}, 'finish_reason': 'abort'}]} | ENVIRONMENT | gave up
            200 | {'choices': [{'message': {'content': 7}, 'finish_reason': 'stop'}]} | ENVIRONMENT | not text
            200 | {'choices': [{'message': {'tool_calls': [{}]}, 'finish_reason': 'stop'}]} | ENVIRONMENT | no name
            """)
    void saysWhoseFaultItWas(int code, String body, Failure.Kind kind, String words) {
        status = code;
        reply = body;
        Failure failure = failure("{'parameters': {'top_p': 2}}");
        assertThat(failure).hasMessageContaining(words);
        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure.isRetryable()).isEqualTo(kind == Failure.Kind.THROTTLED || kind == Failure.Kind.ENVIRONMENT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            400 | {'error': {'param': 'messages[0].role', 'code': 'unsupported_value', 'message': 'x'}}
            400 | {'error': {'message': 'roles must alternate'}}
            403 | <html>blocked</html>
            429 | {'error': {'message': 'Request too large for m on tokens per min'}}
            """)
    void aRequestThatIsTurnedDownLeavesItsTrialUnresolved(int code, String body) {
        status = code;
        reply = body;
        assertThat(failure("{}")).extracting("kind", "retryable").containsExactly(Failure.Kind.ENVIRONMENT, false);
        replyHeaders.put("x-should-retry", "true");
        assertThat(failure("{}").isRetryable()).isTrue();
    }

    @Test
    void obeysTheServersHeaders() {
        status = 503;
        replyHeaders.putAll(Map.of("x-should-retry", "false", "Retry-After", "2"));
        assertThat(failure("{}")).extracting("retryable", "retryAfter").containsExactly(false, Duration.ofSeconds(2));
    }

    @ParameterizedTest
    @CsvSource({"34.07s, 2, 34070", "1s, 2, 2000", "90000s, 0, 90000000", "soon, 2, 2000"})
    void theLongerOfTheWaitsInTheBodyAndTheHeaderCounts(String body, String header, long millis) {
        status = 429;
        reply = "[{'error': {'message': 'x', 'details': [{}, {'retryDelay': '" + body + "'}]}}]";
        replyHeaders.put("Retry-After", header);
        assertThat(failure("{}").retryAfter()).isEqualTo(Duration.ofMillis(millis));
    }

    @Test
    void aSlidingDayWithAStatedWaitIsWaitedFor() {
        status = 429;
        reply = "{'error': {'message': 'Rate limit reached on requests per day'}}";
        replyHeaders.put("Retry-After", "9");
        assertThat(failure("{}").kind()).isEqualTo(Failure.Kind.THROTTLED);
    }

    @Test
    void aServerThatRefusesSchemasStopsTheRunWithTheCure() {
        status = 400;
        reply = "{'error': {'message': 'This response_format type is unavailable now', 'param': null}}";
        assertThat(failure("{'output_schema': {'type': 'object'}}"))
                .hasMessageContaining("{response_format: {type: json_object}}")
                .extracting("kind")
                .isEqualTo(Failure.Kind.FATAL);
    }

    @Test
    void aReplyPastTheLimitIsAnOutage() {
        reply = " ".repeat(9 << 20);
        assertThat(failure("{}"))
                .hasMessageContaining("larger than 8 MB")
                .extracting("kind")
                .isEqualTo(Failure.Kind.ENVIRONMENT);
    }
}
