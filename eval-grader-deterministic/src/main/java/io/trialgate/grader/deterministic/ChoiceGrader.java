package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The choice that the text settles on is the expected one. */
final class ChoiceGrader implements BuiltInGrader {
    private static final ChoiceSyntax LETTERS = ChoiceSyntax.letters();
    private static final ChoiceSyntax WORDS = ChoiceSyntax.words();

    private final ChoiceReader.Pick pick;
    private final List<String> choices;
    private final @Nullable ChoiceSyntax listed;

    ChoiceGrader(Options options) {
        pick = options.choice("pick", ChoiceReader.Pick.LAST);
        choices = options.texts("choices").stream().map(ChoiceSyntax::bare).toList();
        if (options.has("choices") && (choices.size() < 2 || choices.contains(""))) {
            throw options.refuse("choices", "'choices' needs a list of two or more, none of them empty");
        }
        listed = choices.isEmpty() ? null : ChoiceSyntax.among(choices);
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        List<String> keys = new ArrayList<>(1);
        for (Value key : AnswerKeys.oneOrMany(trial)) {
            keys.add(readKey(key));
        }
        String text = trial.actual().text();
        String found = new ChoiceReader(listed != null ? listed : syntaxFor(keys), pick)
                .read(text)
                .orElseThrow(() -> Failure.unreadable("expected " + Reasons.some(keys, Words::quote)
                        + ", found no single choice in " + Words.quote(ChoiceReader.statement(pick, text))));
        return isAmong(keys, found)
                ? Grade.pass()
                : Grade.fail("expected " + Reasons.some(keys, Words::quote) + ", found " + Words.quote(found));
    }

    private String readKey(Value key) throws Failure {
        String choice = ChoiceSyntax.bare(ChoiceReader.statement(pick, key.text()));
        if (key.isObject() || key.isList() || choice.isEmpty()) {
            throw AnswerKeys.unusable("a choice", key);
        } else if (listed != null && !isAmong(choices, choice)) {
            throw AnswerKeys.unusable("one of " + Reasons.some(choices, Words::quote), key);
        }
        return choice;
    }

    private static ChoiceSyntax syntaxFor(List<String> keys) {
        if (keys.stream().allMatch(LETTERS::isChoice)) {
            return LETTERS;
        }
        return keys.stream().allMatch(WORDS::isChoice) ? WORDS : ChoiceSyntax.among(keys);
    }

    private static boolean isAmong(List<String> choices, String choice) {
        return choices.stream().anyMatch(choice::equalsIgnoreCase);
    }
}
