package io.trialgate.domain.value;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SafeTextTest {
    @Test
    void spellsOutWhatCouldDoHarm() {
        assertThat(SafeText.line("a\033\n\u202e\ud83d-\ude00\uffff"))
                .isEqualTo("a\\u001b\\n\\u202e\\ud83d-\\ude00\\uffff");
    }

    @Test
    void keepsOtherTextAndOnRequestItsLayout() {
        assertThat(SafeText.lines("é😀\r\n\tb\rc")).isEqualTo("é😀\n\tb\\u000dc");
    }
}
