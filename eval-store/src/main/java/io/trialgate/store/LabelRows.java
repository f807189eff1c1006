package io.trialgate.store;

import io.trialgate.domain.review.Label;
import io.trialgate.domain.review.ReviewQuestion;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A label as it is stored, and its note, which is text and so is stored apart. */
final class LabelRows {
    private LabelRows() {}

    static Value write(Label label, @Nullable Duration spent, boolean noted) {
        return about(label.question())
                .put("label", Words.of(label.answer()))
                .put("negated", flag(label.negated()))
                .put("adjudicates", flag(label.adjudicates()))
                .put("duration_ms", spent == null ? Value.MISSING : Value.of(spent.toMillis()))
                .put("noted", flag(noted))
                .build();
    }

    static Value note(ReviewQuestion question, String note) {
        return about(question).put("note", note).build();
    }

    static Label read(Value row, String reviewer) {
        return new Label(
                question(row),
                reviewer,
                Records.constant(Label.Answer.class, row, "label"),
                row.get("negated").isTrue(),
                row.get("adjudicates").isTrue());
    }

    /** What many rows repeat is held once. */
    static ReviewQuestion question(Value row) {
        return new ReviewQuestion(
                Records.text(row, "suite").intern(),
                Records.text(row, "case"),
                (int) Records.whole(row, "trial"),
                Records.text(row, "grader").intern(),
                Records.text(row, "row").intern(),
                !row.get("sampled").isTrue());
    }

    private static Value.Builder about(ReviewQuestion question) {
        return Value.object()
                .put("suite", question.suite())
                .put("case", question.caseId())
                .put("trial", question.trial())
                .put("grader", question.grader())
                .put("row", question.row())
                .put("sampled", flag(!question.pending()));
    }

    private static Value flag(boolean set) {
        return set ? Value.TRUE : Value.MISSING;
    }
}
