package io.trialgate.adapters.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Response;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Loading;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplyMappingTest {
    private static final String TRANSCRIPT = """
            {"text": null, "chat": [
              {"role": "assistant", "tool_calls": [{"id": "1", "function": {"name": "find", "arguments": "{}"}}]},
              {"role": "tool", "tool_call_id": "1", "content": "Error: gone"},
              {"role": "assistant", "content": "Sorry."}]}""";

    private static ReplyMapping mapping(Map<String, String> options) {
        return Loading.defaults().require(Spec.of(Value.from(options), Location.NONE), ReplyMapping::read);
    }

    @Test
    void theWholeBodyIsTheOutputUnlessAPointerSaysOtherwise() throws Failure {
        assertThat(mapping(Map.of()).readsJson()).isFalse();
        assertThat(mapping(Map.of()).response(" {no json").output().text()).isEqualTo(" {no json");
        assertThat(mapping(Map.of("details", "/a"))
                        .response("{\"a\": 1}")
                        .output()
                        .text())
                .isEqualTo("{\"a\": 1}");
    }

    @Test
    void anErrorBesideAnEmptyAnswerIsNoAnswer() throws Failure {
        ReplyMapping mapping = mapping(Map.of("output", "/a"));

        assertThatThrownBy(() -> mapping.response("{\"a\": \"\", \"error\": \"the model is down\"}"))
                .hasMessageContaining("the model is down");
        assertThat(mapping.response("{\"a\": \"\", \"error\": {}}").output().text())
                .isEmpty();
    }

    @Test
    void findsEachPart() throws Failure {
        Response response = mapping(Map.of("output", "/a/0", "retrieved", "/r", "usage", "/u", "details", "/d"))
                .response("""
                        {"a": ["yes"], "r": ["doc"], "u": {"prompt_tokens": 3, "completion_tokens": 4}, "d": 7}""");
        assertThat(response.output().text()).isEqualTo("yes");
        assertThat(response.retrieved()).isEqualTo(Value.from(List.of("doc")));
        assertThat(response.details()).isEqualTo(Value.of(7));
        assertThat(response.usage()).isNotNull();
        assertThat(response.toolCalls()).isNull();
    }

    @Test
    void aTranscriptGivesTheCallsAndStandsInForANullOutput() throws Failure {
        Response response = mapping(Map.of("output", "/text", "messages", "/chat", "tool_error", "^Error"))
                .response(TRANSCRIPT);
        assertThat(response.output().text()).isEqualTo("Sorry.");
        assertThat(response.toolCalls()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            output   | <html>              | is not JSON
            output   | ''                  | it is empty
            output   | {"b": 1}            | no output at /a: {"b": 1}
            output   | {"a": null}         | no output at /a
            messages | {}                  | no messages at /a
            messages | {"a": 7}            | malformed in its messages
            """)
    void aReplyThatBreaksItsPromiseIsTheTargetsFault(String part, String body, String message) {
        assertThatThrownBy(() -> mapping(Map.of(part, "/a")).response(body))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(Failure.class, e -> assertThat(e.kind()).isEqualTo(Failure.Kind.TARGET));
    }

    @Test
    void aMessageDoesNotSplitAWordThatMayBeASecret() {
        assertThatThrownBy(() -> mapping(Map.of("output", "/a")).response("key-1234"))
                .hasMessage("the reply is not JSON (line 1: Unrecognized token): key-1234");
    }

    @Test
    void refusesWhatCannotWork() {
        assertThatThrownBy(() -> mapping(Map.of("output", "text"))).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> mapping(Map.of("tool_error", "x"))).hasMessageContaining("add 'messages'");
    }
}
