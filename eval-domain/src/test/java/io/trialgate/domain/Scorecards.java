package io.trialgate.domain;

import io.trialgate.domain.agreement.Answer;
import io.trialgate.domain.agreement.Judgement;
import io.trialgate.domain.agreement.Scorecard;
import java.util.List;
import java.util.stream.Stream;

/** Made-up calibrations. An item is spelt as its label and then the judge's verdict: see {@link #of}. */
public final class Scorecards {
    private Scorecards() {}

    /** Each letter is a pass, a fail, output 1, output 2, a tie or unreadable: one of "pf12t?". */
    public static Scorecard of(String spelling) {
        return Scorecard.of(Stream.of(spelling.strip().split(" ", -1))
                .map(item -> Judgement.of("i", answer(item.charAt(0)), answer(item.charAt(1))))
                .toList());
    }

    /** Twenty items, half of which people passed, with this many mistakes in each half. */
    public static Scorecard withMistakes(int each) {
        return of("pp ff ".repeat(10 - each) + "pf fp ".repeat(each));
    }

    private static Answer answer(char letter) {
        return List.of(Answer.values()).get("pf12t?".indexOf(letter));
    }
}
