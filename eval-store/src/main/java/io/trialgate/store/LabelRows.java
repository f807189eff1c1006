package io.trialgate.store;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_DEFAULT;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.trialgate.domain.review.Label;
import io.trialgate.domain.review.ReviewQuestion;
import io.trialgate.domain.value.Value;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A label as it is stored, and its note, which is text and so is stored apart. */
final class LabelRows {
    private record Question(
            String suite,
            @JsonProperty("case") String caseId,
            int trial,
            String grader,
            String row,
            @JsonInclude(NON_DEFAULT) boolean sampled) {}

    private record Answer(
            Label.Answer label,
            @JsonInclude(NON_DEFAULT) boolean negated,
            @JsonInclude(NON_DEFAULT) boolean adjudicates,
            @Nullable Integer reviewers,
            @Nullable Long durationMs,
            @JsonInclude(NON_DEFAULT) boolean noted) {}

    private LabelRows() {}

    static Value write(Label label, @Nullable Duration spent, boolean noted) {
        Long millis = spent == null ? null : spent.toMillis();
        Answer answer = new Answer(
                label.answer(),
                label.negated(),
                label.adjudicates(),
                label.reviewers() > 1 ? label.reviewers() : null,
                millis,
                noted);
        return RecordMapper.write(start(label.question()), answer).build();
    }

    static Value note(ReviewQuestion question, String note) {
        return start(question).put("note", note).build();
    }

    static Label read(Value row, String reviewer) {
        Answer answer = RecordMapper.read(row, Answer.class);
        return new Label(
                question(row),
                reviewer,
                answer.label,
                answer.negated,
                answer.adjudicates,
                requireNonNullElse(answer.reviewers, 1));
    }

    /** Interns the names that many rows repeat, to save memory. */
    static ReviewQuestion question(Value row) {
        Question of = RecordMapper.read(row, Question.class);
        return new ReviewQuestion(
                of.suite.intern(), of.caseId, of.trial, of.grader.intern(), of.row.intern(), !of.sampled);
    }

    private static Value.Builder start(ReviewQuestion of) {
        Question question = new Question(of.suite(), of.caseId(), of.trial(), of.grader(), of.row(), !of.pending());
        return RecordMapper.write(Value.object(), question);
    }
}
