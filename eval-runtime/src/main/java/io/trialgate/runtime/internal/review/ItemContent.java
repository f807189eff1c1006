package io.trialgate.runtime.internal.review;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.review.Label;
import io.trialgate.domain.review.ReviewItem;
import io.trialgate.domain.review.ReviewItem.Choice;
import io.trialgate.domain.review.ReviewQuestion;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;

/**
 * A trial as its grader read it, and the question that was put.
 *
 * @param parts a lone notice if the text is gone
 * @param swapped whether a pair's rival is shown first
 */
public record ItemContent(
        String rubric,
        List<ReviewItem.Part> parts,
        List<Attachment> attachments,
        boolean negated,
        boolean swapped,
        int reviewers) {
    static ItemContent unavailable(String why) {
        return new ItemContent(
                "This trial cannot be shown, so it cannot be labelled.",
                List.of(new ReviewItem.Part(ReviewItem.Kind.NOTICE, Value.of(why))),
                List.of(),
                false,
                false,
                1);
    }

    /** The label that a reviewer gives by this choice. */
    public Label label(ReviewQuestion question, String reviewer, Choice choice, boolean adjudicates) {
        return new Label(question, reviewer, answer(choice), negated, adjudicates, reviewers);
    }

    /** What a choice says of the trial's own output. */
    private Label.Answer answer(Choice choice) {
        ReviewItem.Part first = parts.get(0);
        checkArgument(
                first.kind() != ReviewItem.Kind.NOTICE,
                "this trial cannot be labelled: %s",
                first.content().text());
        List<Choice> choices = new ReviewItem("", rubric, parts, List.of(), null).choices();
        checkArgument(
                choices.contains(choice),
                "this trial's label is one of %s, not %s",
                choices.stream().map(Words::of).collect(joining(", ")),
                Words.of(choice));
        return switch (choice) {
            case PASS -> Label.Answer.PASS;
            case FAIL -> Label.Answer.FAIL;
            case TIE -> Label.Answer.TIE;
            case FIRST, SECOND -> (choice == Choice.FIRST) != swapped ? Label.Answer.BETTER : Label.Answer.WORSE;
        };
    }

    public Choice choice(Label.Answer answer) {
        return switch (answer) {
            case PASS -> Choice.PASS;
            case FAIL -> Choice.FAIL;
            case TIE -> Choice.TIE;
            case BETTER, WORSE -> (answer == Label.Answer.BETTER) != swapped ? Choice.FIRST : Choice.SECOND;
        };
    }
}
