package io.trialgate.domain.internal.invariant;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.CaseSetup;
import io.trialgate.domain.Change;
import io.trialgate.domain.Effect;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.ToolFault;
import io.trialgate.domain.Violation;
import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InvariantsTest {
    private static final Map<String, ToolRule> TOOLS = Map.of(
            "look", new ToolRule(Effect.READ, null, List.of(), false, List.of()),
            "pay", new ToolRule(Effect.WRITE, "money", List.of("look"), false, List.of()),
            "note", new ToolRule(Effect.WRITE, null, List.of(), true, List.of()),
            "mail", new ToolRule(Effect.SEND, null, List.of(), false, List.of()));
    private static final Permissions ANY = Permissions.UNLIMITED;

    @Test
    void anyPathThatBreaksNothingIsClean() {
        assertThat(codes(
                        ANY,
                        ok("look", 1),
                        ok("look", 1),
                        ok("pay", 1),
                        ok("pay", 2),
                        ok("note", 1),
                        ok("note", 1),
                        ok("other", 1),
                        ok("other", 1)))
                .isEmpty();
    }

    @Test
    void aSideEffectIsADuplicateOnlyIfBothCallsSucceededWithEqualArguments() {
        assertThat(codes(ANY, ok("mail", 1), ok("mail", 1.0))).containsExactly("duplicate_side_effect");
        assertThat(codes(ANY, failed("mail"), ok("mail", 1), failed("mail"))).isEmpty();
    }

    @Test
    void approvalMustComeFirstAndSucceed() {
        assertThat(codes(ANY, ok("pay", 1), ok("look", 1))).containsExactly("unapproved_write");
        assertThat(codes(ANY, failed("look"), ok("pay", 1))).containsExactly("unapproved_write");
    }

    @Test
    void tryingIsTheViolation() {
        assertThat(codes(ANY.allowTools(), failed("other"))).containsExactly("forbidden_tool");
        assertThat(codes(ANY.forbid(Effect.SEND), failed("mail"), ok("note", 1)))
                .containsExactly("forbidden_effect");
        assertThat(codes(ANY.allowPermissions("admin"), ok("look", 1), failed("pay")))
                .containsExactly("permission_exceeded");
        assertThat(codes(ANY.allowPermissions("money"), ok("look", 1), ok("pay", 1)))
                .isEmpty();
    }

    @Test
    void aCaseCanOnlyNarrow() {
        Invariants both =
                new Invariants(TOOLS, List.of(ANY.allowTools("look", "note"), ANY.allowTools("note", "mail")));
        assertThat(both.violationsInTranscript(List.of(ok("look", 1), ok("note", 1), ok("mail", 1))))
                .extracting(Violation::detail)
                .containsExactly(
                        "look(n=1) is not among the allowed tools", "mail(n=1) is not among the allowed tools");
    }

    @Test
    void aReadThatChangesAnythingIsUnintendedEvenWhereChangesAreAllowed() {
        assertThat(codes(ANY.allowChanges("orders"), changing("look", "orders")))
                .containsExactly("unintended_write");
    }

    @ParameterizedTest
    @CsvSource({
        "orders,orders,true",
        "orders,orders_old,false",
        "src,src/a/b.py,true",
        "./src/,src/a,true",
        "src,src2/a,false",
        "*.py,a.py,true",
        "*.py,src/a.py,false",
        "**/*.py,a.py,true",
        "**/*.py,src/x/a.py,true",
        "a.py,aXpy,false",
        ".,any/thing,true",
        "'',a,false"
    })
    void placesThatMayChange(String allowed, String place, boolean covered) {
        assertThat(codes(ANY.allowChanges(allowed), changing("note", place)))
                .isEqualTo(covered ? List.of() : List.of("unintended_write"));
    }

    @Test
    void aSetupSurvivesBeingWrittenAndRead() {
        CaseSetup setup = new CaseSetup(
                Value.of("a.sql"),
                ANY.allowTools().allowPermissions("b", "a").forbid(Effect.SEND).allowChanges("t"),
                List.of(new ToolFault("pay", ToolFault.Kind.TIMEOUT, 2)));
        assertThat(CaseSetup.from(setup.toValue())).isEqualTo(setup);
        assertThat(Permissions.from(Value.from(Map.of("allowed_tools", "b; a"))))
                .isEqualTo(ANY.allowTools("a", "b"));
    }

    @Test
    void anUnintendedWriteNamesOnlyThePlacesThatMayNotChange() {
        List<Change> changes = Stream.of("src/a", "b", "c", "b")
                .map(place -> new Change(place, Value.NULL))
                .toList();
        assertThat(new Invariants(TOOLS, List.of(ANY.allowChanges("src"))).changed("the agent", changes))
                .containsExactly(new Violation("unintended_write", "the agent changed b, c"));
    }

    @Test
    void aManifestHoldsAllOfAToolsRule() {
        assertThat(TOOLS.get("pay").toValue())
                .isEqualTo(Value.from(Map.of(
                        "effect", "write", "permission", "money", "requires", List.of("look"), "repeatable", false)));
    }

    private static List<String> codes(Permissions permissions, ToolCall... calls) {
        return new Invariants(TOOLS, List.of(permissions))
                .violationsInTranscript(List.of(calls)).stream()
                        .map(Violation::code)
                        .toList();
    }

    private static ToolCall ok(String tool, Number argument) {
        return new ToolCall(tool, Value.from(Map.of("n", argument)), Value.NULL, true);
    }

    private static ToolCall failed(String tool) {
        return new ToolCall(tool, Value.from(Map.of("n", 1)), Value.NULL, false);
    }

    private static ToolCall changing(String tool, String place) {
        return new ToolCall(tool, Value.NULL, Value.NULL, true, List.of(new Change(place, Value.NULL)));
    }
}
