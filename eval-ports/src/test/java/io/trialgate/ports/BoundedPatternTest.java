package io.trialgate.ports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class BoundedPatternTest {
    @Test
    void aRepeatedGroupWorksOnLongText() throws Failure {
        BoundedPattern pattern = BoundedPattern.compile("^(.|\\n)*END");
        assertThat(pattern.isFoundIn("x\n".repeat(60_000) + "END")).isTrue();
        assertThat(pattern.isFoundIn("x\n".repeat(60_000))).isFalse();
    }

    @Test
    void aGroupRepeatedPastTheDeepStackIsTheGradersFailure() throws Failure {
        BoundedPattern pattern = BoundedPattern.compile("^(.|\\n)*END");
        assertThatThrownBy(() -> pattern.isFoundIn("x".repeat(5_000_000))).hasMessageContaining("too often");
        assertThat(pattern.isFoundIn("x".repeat(100_000) + "END")).isTrue();
    }

    @Test
    void aRunawayMatchIsTheGradersFailure() {
        assertThatThrownBy(() -> BoundedPattern.compile("^(.*a){25}$").isFoundIn("a".repeat(60) + "!"))
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.GRADER))
                .hasMessageContaining("ran away");
    }

    @Test
    void theLastGroupIsOfTheLastMatchThatIsNotEmpty() throws Failure {
        assertThat(BoundedPattern.compile("A: (.*)").lastGroup("A: 1\nA: 2")).contains("2");
        assertThat(BoundedPattern.compile("A: (.*)").lastGroup("A: 1\nA: ")).contains("");
        assertThat(BoundedPattern.compile("(.*)$").lastGroup("one\ntwo")).contains("two");
        assertThat(BoundedPattern.compile("a(\\d)|b(\\d)").lastGroup("a1 b2")).contains("2");
        assertThat(BoundedPattern.compile("\\d+").lastGroup("12 34")).contains("34");
        assertThat(BoundedPattern.compile("\\d*").lastGroup("none")).isEmpty();
    }

    @Test
    void aBadOrEmptyPatternIsRefused() {
        assertThatThrownBy(() -> BoundedPattern.compile("(a")).hasMessageStartingWith("not a regular expression");
        assertThatThrownBy(() -> BoundedPattern.compile("")).hasMessageContaining("empty");
    }
}
