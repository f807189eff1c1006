package io.trialgate.domain.agreement;

import io.trialgate.domain.value.Words;
import java.util.Arrays;

/** What a person or a judge said of an item. Of a pair it names an output, never the slot that it was shown in. */
public enum Answer {
    PASS("pass"),
    FAIL("fail"),
    OUTPUT_1("1"),
    OUTPUT_2("2"),
    TIE("tie"),
    /** The judge gave no clear verdict. */
    UNREADABLE("unreadable");

    private final String word;

    Answer(String word) {
        this.word = word;
    }

    /** The answer whose {@link #word} this is. */
    public static Answer of(String word) {
        return Arrays.stream(values())
                .filter(answer -> answer.word.equals(word))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no answer " + Words.quote(word)));
    }

    /** The answer as label files spell it. */
    public String word() {
        return word;
    }

    /** The answer as a table's heading spells it. */
    public String title() {
        return this == OUTPUT_1 || this == OUTPUT_2 ? "output " + word : word;
    }

    public boolean isOfPair() {
        return this == OUTPUT_1 || this == OUTPUT_2 || this == TIE;
    }
}
