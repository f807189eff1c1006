package io.trialgate.pages;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Violation;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimelineTest {
    @Test
    void resultsOfParallelCallsWithOneIdArePairedAsInTheEvidence() {
        List<Message> messages =
                List.of(Message.of(Role.ASSISTANT, stated(1), stated(2)), result("two"), result("one"));
        assertThat(timeline(messages, paid(1, "one"), paid(2, "two")))
                .containsExactly(
                        "Call pay {\"n\":1} one of 2 in parallel",
                        "Result one",
                        "Call pay {\"n\":2} one of 2 in parallel",
                        "Result two");
        assertThat(timeline(messages))
                .containsSubsequence("Result one", "Result two")
                .hasSize(4);
    }

    @Test
    void aCallThatOnlyOneSideHasIsShownAsSuch() {
        List<Message> messages = List.of(
                Message.of(Role.ASSISTANT, stated(1)),
                result("old"),
                Message.of(Role.USER, "again"),
                Message.of(Role.ASSISTANT, "done"));
        assertThat(timeline(messages, paid(2, "new")))
                .containsExactly(
                        "Reported pay {\"n\":1}",
                        "Result old",
                        "User again",
                        "Call pay {\"n\":2} not in the transcript",
                        "Result new",
                        "Assistant done");
    }

    @Test
    void aDuplicateIsTheRepeatAndDoubtIsStated() {
        ToolCall call = paid(1, "ok");
        List<Violation> twice = List.of(new Violation("duplicate_side_effect", call.signature() + " ran twice"));
        ViolatingCalls certain = new ViolatingCalls(twice, List.of(call, paid(2, "ok"), call));
        assertThat(certain.callOf(0)).isEqualTo(3);
        assertThat(Stream.of(0, 1, 2).map(certain::remark)).containsExactly("", "", "Violation: duplicate side effect");
        assertThat(new ViolatingCalls(twice, List.of(call, call, call)).remark(1))
                .startsWith("Possibly");
    }

    @Test
    void aCallIsKnownAfterAStoreHasSortedItsKeys() throws Json.MalformedException {
        for (String note : List.of("x", "x".repeat(300))) {
            String written = "{\"to\":{\"z\":1,\"a\":2},\"sum\":1.50,\"note\":\"" + note + "\"}";
            String sorted = "{\"note\":\"" + note + "\",\"sum\":1.5,\"to\":{\"a\":2,\"z\":1}}";
            ToolCall stored = paid(sorted);
            Violation violation = new Violation("forbidden_tool", paid(written).signature() + " is not allowed");
            assertThat(new ViolatingCalls(List.of(violation), List.of(paid(sorted.replace("1.5", "15")), stored))
                            .callOf(0))
                    .isEqualTo(2);
            assertThat(timeline(
                            List.of(Message.of(
                                    Role.ASSISTANT, new Part.ToolCall("1", "pay", Value.of(written), false))),
                            stored))
                    .startsWith("Call pay " + written);
        }
    }

    private static ToolCall paid(String arguments) throws Json.MalformedException {
        return new ToolCall("pay", Json.parse(arguments), Value.of("ok"), true);
    }

    private static List<String> timeline(List<Message> messages, ToolCall... calls) {
        return Passages.timeline(messages, List.of(calls)).stream()
                .map(each -> (each.label() + " " + each.text() + " " + each.remark()).strip())
                .toList();
    }

    private static Part stated(int n) {
        return new Part.ToolCall("same", "pay", Value.of("{\"n\":" + n + "}"), false);
    }

    private static Message result(String text) {
        return Message.of(Role.TOOL, new Part.ToolResult("same", "", Value.of(text), false));
    }

    private static ToolCall paid(int n, String result) {
        return new ToolCall("pay", Value.object().put("n", n).build(), Value.of(result), true);
    }
}
