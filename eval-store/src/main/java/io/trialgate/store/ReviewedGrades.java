package io.trialgate.store;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Grade;
import io.trialgate.domain.Trial;
import io.trialgate.domain.internal.collect.FingerprintSet;
import io.trialgate.domain.review.ReviewQuestion;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The grades that reviewers settled, which replace the pending grades of stored rows. Thread-safe. */
final class ReviewedGrades {
    static final ReviewedGrades NONE =
            new ReviewedGrades(ReviewLog.of(SealedBlobs.of(new MemoryStore(), "none"), List.of()));

    private record TrialKey(String row, String caseId, int trial) {}

    private final ReviewLog log;
    private final Map<TrialKey, List<ReviewQuestion>> settled = new HashMap<>();

    ReviewedGrades(ReviewLog log) {
        this.log = log;
        log.all().forEach((question, labels) -> {
            if (question.pending() && labels.settled().isPresent()) {
                TrialKey key = new TrialKey(question.row(), question.caseId(), question.trial());
                settled.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(question);
            }
        });
    }

    boolean isEmpty() {
        return settled.isEmpty();
    }

    Trial resolve(String row, String caseId, Trial trial) {
        Trial resolved = trial;
        for (ReviewQuestion question : questions(row, caseId, trial)) {
            resolved = log.labelsOf(question).resolve(resolved, question.grader());
        }
        return resolved;
    }

    /** A resolved trial with its reviewers' notes in the reasons. */
    Trial explain(String row, String caseId, Trial trial) {
        Trial explained = trial;
        for (ReviewQuestion question : questions(row, caseId, trial)) {
            String notes = log.labelsOf(question).standing().stream()
                    .map(log::note)
                    .filter(note -> !note.isEmpty())
                    .collect(joining("; "));
            explained = explained.withGrades(each -> each.grader().equals(question.grader()) && !notes.isEmpty()
                    ? each.grade().withReason(each.grade().reason() + ": " + notes)
                    : each.grade());
        }
        return explained;
    }

    /** A digest of the settled grades. */
    String digest() {
        FingerprintSet grades = new FingerprintSet();
        settled.values().stream().flatMap(List::stream).forEach(question -> {
            Grade grade = log.labelsOf(question).settled().orElseThrow();
            grades.add(Fingerprint.of(Value.from(List.of(
                    question.row(),
                    question.caseId(),
                    question.trial(),
                    question.grader(),
                    grade.passed(),
                    grade.score()))));
        });
        return grades.digest();
    }

    private List<ReviewQuestion> questions(String row, String caseId, Trial trial) {
        return settled.getOrDefault(new TrialKey(row, caseId, trial.number()), List.of());
    }
}
