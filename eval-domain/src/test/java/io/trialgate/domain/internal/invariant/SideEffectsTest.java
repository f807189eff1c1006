package io.trialgate.domain.internal.invariant;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Effect;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SideEffectsTest {
    private static final Map<String, ToolRule> TOOLS = Map.of(
            "book", new ToolRule(Effect.WRITE, null, List.of(), false, List.of("cancel")),
            "mail", new ToolRule(Effect.SEND, null, List.of(), false, List.of()),
            "cancel", new ToolRule(Effect.WRITE, null, List.of(), true, List.of()));
    private static final ToolCall SEVEN = call("book", Map.of("room", 7), "{\"code\": \"A1\"}");
    private static final ToolCall SEVENTEEN = call("book", Map.of("room", 17), "{\"code\": \"A12\"}");

    @Test
    void anUndoAllowsOneRepeatOfACallThatCameBeforeIt() {
        ToolCall cancel = cancel("room", 7);
        assertThat(duplicates(SEVEN, cancel, SEVEN, cancel, SEVEN)).isZero();
        assertThat(duplicates(SEVEN, cancel, cancel, SEVEN, SEVEN)).isOne();
        assertThat(duplicates(cancel, SEVEN, SEVEN)).isOne();
    }

    @Test
    void aFailedUndoOrOneOfAnotherToolAllowsNothing() {
        ToolCall mail = call("mail", Map.of("room", 7), "ok");
        assertThat(duplicates(SEVEN, new ToolCall("cancel", SEVEN.arguments(), Value.NULL, false), SEVEN))
                .isOne();
        assertThat(duplicates(SEVEN, mail, cancel("room", 7), mail)).isOne();
    }

    @Test
    void anUndoOfSomethingElseAllowsNothing() {
        assertThat(duplicates(SEVEN, cancel("room", 8), SEVEN)).isOne();
        assertThat(duplicates(SEVEN, cancel("code", "B2"), SEVEN)).isOne();
        ToolCall twoSeats = call("book", Map.of(), "{\"id\": 7, \"seats\": 2}");
        assertThat(duplicates(twoSeats, cancel("id", 2), twoSeats)).isOne();
        assertThat(duplicates(twoSeats, cancel("id", 7), twoSeats)).isZero();
        assertThat(duplicates(SEVENTEEN, cancel("code", "A1"), SEVENTEEN)).isOne();
    }

    @Test
    void aLoneCallIsUndoneIfNothingSpeaksAgainstIt() {
        assertThat(duplicates(SEVEN, cancel("reason", "late"), SEVEN)).isZero();
        assertThat(duplicates(SEVEN, cancel("room", "7"), SEVEN)).isZero();
        assertThat(duplicates(SEVEN, cancel("room", 7.0), SEVEN)).isZero();
    }

    @Test
    void ofSeveralCallsOnlyTheOneThatIsMeantIsUndone() {
        for (ToolCall cancel : List.of(cancel("room", 7), cancel("code", "A1"), cancel("id", "A1"), cancel("id", 7))) {
            assertThat(duplicates(SEVEN, SEVENTEEN, cancel, SEVEN)).isZero();
            assertThat(duplicates(SEVEN, SEVENTEEN, cancel, SEVENTEEN)).isOne();
        }
    }

    @Test
    void anUndoThatCouldMeanEitherAllowsNeither() {
        assertThat(duplicates(SEVEN, SEVENTEEN, cancel("reason", "late"), SEVEN, SEVENTEEN))
                .isEqualTo(2);
    }

    @Test
    void onlyARuleThatHasUndoneByDescribesIt() {
        assertThat(TOOLS.get("book").toValue().get("undone_by")).isEqualTo(Value.from(List.of("cancel")));
        assertThat(TOOLS.get("mail").toValue().fields()).doesNotContainKey("undone_by");
    }

    private static int duplicates(ToolCall... calls) {
        return new Invariants(TOOLS, List.of())
                .violationsInTranscript(List.of(calls))
                .size();
    }

    private static ToolCall cancel(String name, Object value) {
        return call("cancel", Map.of(name, value), "ok");
    }

    private static ToolCall call(String tool, Map<String, ?> arguments, String result) {
        return new ToolCall(tool, Value.from(arguments), Value.of(result), true);
    }
}
