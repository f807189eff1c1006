package io.trialgate.store;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Trial;
import io.trialgate.domain.internal.collect.FingerprintSet;
import io.trialgate.domain.review.Label;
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
    private final ListMultimap<TrialKey, ReviewQuestion> disputed = ArrayListMultimap.create();

    ReviewedGrades(ReviewLog log) {
        this.log = log;
        log.all().forEach((question, labels) -> {
            TrialKey key = new TrialKey(question.row(), question.caseId(), question.trial());
            if (question.pending() && labels.settled().isPresent()) {
                settled.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(question);
            } else if (question.pending() && labels.isDisputed()) {
                disputed.put(key, question);
            }
        });
    }

    boolean isEmpty() {
        return settled.isEmpty();
    }

    int disputedTrials() {
        return disputed.keySet().size();
    }

    Trial resolve(String row, String caseId, Trial trial) {
        Trial resolved = trial;
        for (ReviewQuestion question : questions(row, caseId, trial)) {
            resolved = log.labelsOf(question).resolve(resolved, question.grader());
        }
        return resolved;
    }

    /** A resolved trial with its reviewers' notes in the reasons, and with who disagrees on a disputed grade. */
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
        for (ReviewQuestion question : disputed.get(new TrialKey(row, caseId, trial.number()))) {
            String parties = log.labelsOf(question).standing().stream()
                    .map(Label::reviewer)
                    .collect(joining(", "));
            explained = explained.withGrades(each -> each.grader().equals(question.grader())
                    ? each.grade().withReason("Disputed by " + parties)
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
