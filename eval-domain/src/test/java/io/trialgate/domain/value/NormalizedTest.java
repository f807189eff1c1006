package io.trialgate.domain.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import org.junit.jupiter.api.Test;

class NormalizedTest {
    @Test
    void ordinaryTextIsAsTheJdkHasIt() {
        String text = "e\u0301\u0316 ｶﾞ 😀 \u1100\u1161 ".repeat(500);
        for (Normalizer.Form form : Normalizer.Form.values()) {
            assertThat(Texts.normalized(text, form)).isEqualTo(Normalizer.normalize(text, form));
        }
    }

    @Test
    void anEndlessRunOfMarksIsSortedInPieces() {
        assertThat(Texts.normalized("\u0301\u0316".repeat(1000), Normalizer.Form.NFC))
                .isEqualTo(("\u0316".repeat(100) + "\u0301".repeat(100)).repeat(10));
    }
}
