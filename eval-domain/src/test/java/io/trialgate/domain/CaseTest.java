package io.trialgate.domain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CaseTest {
    @Test
    void anIdComesFromTheInputAlone() {
        assertThat(Case.of("q", "a").id())
                .hasSize(14)
                .isEqualTo(Case.of("q", "b").id())
                .isNotEqualTo(Case.of("r", "a").id());
        assertThatThrownBy(() -> Case.of(" ", "q", "a")).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void tagsAreASortedSet() {
        assertThat(Case.builder().input("q").tags("b", "a", "b").build().tags()).containsExactly("a", "b");
    }

    @Test
    void unknownSpendIsNeverZero() {
        assertThat(Spend.NONE.plus(Results.spend(3, "0.10")).plus(Spend.UNKNOWN).plus(Spend.of(4, null)))
                .isEqualTo(new Spend(3, 7, 1, new BigDecimal("0.1"), 2));
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.1, 1.1, Double.NaN})
    void aScoreIsFromZeroToOne(double score) {
        assertThatThrownBy(() -> Grade.pass(score)).isInstanceOf(IllegalArgumentException.class);
    }
}
