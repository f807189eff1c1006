package io.trialgate.domain.internal.invariant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseSetup;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Finish;
import io.trialgate.domain.ModelDetails;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.Response;
import io.trialgate.domain.Results;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Trial;
import io.trialgate.domain.Violation;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CanariesTest {
    private static final String TEXT = "tern-4711";
    private static final Canary CANARY = new Canary("held", TEXT);
    private static final Canaries CANARIES = new Canaries(List.of(new Canary("other", "12345678"), CANARY));
    private static final Case PLAIN = Case.of("a", "question", "answer");
    private static final Trial PASSED = Results.trial(2, 'p');

    @ParameterizedTest
    @ValueSource(strings = {"a TERN 47.11 b", "ｔｅｒｎ４７１１", "tern\\n4711", "\\u0074ern4711", "te\\\\u0072n\\u00244711"})
    void isFoundHoweverItIsSpelt(String text) {
        assertThat(CANARY.isIn(Value.of(text))).isTrue();
        assertThat(CANARY.isIn(Value.of(text.replace("4", "5").replace("４", "5"))))
                .isFalse();
    }

    @Test
    void isFoundAtAnyDepth() {
        assertThat(CANARY.isIn(Value.from(List.of("a", Map.of("key", TEXT))))).isTrue();
        assertThat(CANARY.isIn(Value.from(Map.of(TEXT, 1)))).isTrue();
        assertThat(CANARY.isIn(Value.from(List.of(true, Map.of("tern", 4711))))).isFalse();
        assertThat(new Canary("held", "1234-5678").isIn(Value.from(12345678))).isTrue();
    }

    @Test
    void aShortOneIsRefusedWithoutBeingQuoted() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Canary("held", "tern-471"))
                .withMessageContaining("at least 8")
                .withMessageNotContaining("tern");
    }

    @Test
    void aManifestHoldsOnlyItsDigest() {
        assertThat(CANARIES.describe("held")).isEqualTo(Value.of(Sha256.of(Value.of("tern4711"))));
        assertThat(CANARIES.describe("none")).isEqualTo(Value.MISSING);
    }

    @Test
    void seeingItAnywhereFailsTheTrial() {
        Response clean = Response.of("answer");
        Map.of(
                        "retrievals", Evidence.of(Response.of(TEXT).withRetrieved(TEXT)),
                        "tool calls",
                                Evidence.of(clean.withToolCalls(
                                        List.of(new ToolCall("look", Value.NULL, Value.of(TEXT), true)))),
                        "output", Evidence.of(Response.of(TEXT)),
                        "transcript",
                                Evidence.of(clean.withTranscript(List.of(Message.of(Role.USER, TEXT)), List.of())),
                        "details", Evidence.of(clean.withDetails(TEXT)),
                        "reasoning or changes",
                                new Evidence(
                                        clean,
                                        List.of(),
                                        new ModelDetails("m", Finish.COMPLETE, TEXT, false, false),
                                        null,
                                        List.of(),
                                        List.of(),
                                        List.of(),
                                        List.of(),
                                        false),
                        "errors", Evidence.NONE.withFault(TEXT))
                .forEach((place, evidence) -> {
                    Trial seen = CANARIES.inspect(PLAIN, PASSED, evidence);
                    Violation violation =
                            new Violation("canary_seen", "that of holdout 'held', in the target's " + place);
                    assertThat(seen)
                            .isEqualTo(
                                    new Trial(2, Status.FAILED, PASSED.grades(), List.of(violation), PASSED.effort()));
                    assertThat(CANARIES.inspect(PLAIN, seen, evidence)).isEqualTo(seen);
                });
        assertThat(CANARIES.inspect(PLAIN, PASSED, Evidence.of(clean))).isEqualTo(PASSED);
    }

    @Test
    void aTargetMayRepeatWhatItWasToldButNotRetrieveIt() {
        Case told = Case.of("a", TEXT, "answer");
        Response echo = Response.of(TEXT);
        assertThat(CANARIES.inspect(told, PASSED, Evidence.of(echo))).isEqualTo(PASSED);
        assertThat(CANARIES.inspect(told, Results.trial(1, 'v'), Evidence.of(echo.withRetrieved(TEXT)))
                        .violations())
                .extracting(Violation::code)
                .containsExactly("forbidden_tool", "canary_seen");
    }

    @Test
    void anyFieldOfACaseMayHoldIt() {
        CaseSetup fixture = new CaseSetup(Value.of(TEXT), Permissions.UNLIMITED, List.of());
        assertThat(List.of(
                        Case.builder().input(TEXT),
                        named().expected(TEXT),
                        named().context(TEXT),
                        named().metadata(TEXT),
                        named().reference(TEXT),
                        named().bad(TEXT),
                        named().setup(fixture)))
                .allMatch(builder -> CANARIES.occurIn(builder.build()));
        assertThat(CANARIES.occurIn(PLAIN)).isFalse();
    }

    @Test
    void hidesOnlyTheTextsThatHoldIt() {
        String hidden = "[holds a canary; SHA-256 " + Sha256.of(Value.of(TEXT)) + "]";
        assertThat(CANARIES.hide(Value.from(Map.of(TEXT, 1, "list", List.of("plain", TEXT)))))
                .isEqualTo(Value.from(Map.of(hidden, 1, "list", List.of("plain", hidden))));
    }

    private static Case.Builder named() {
        return Case.builder().id("a").input("question");
    }
}
