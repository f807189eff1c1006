package io.trialgate.domain.review;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All the labels on one question, and what follows from them.
 *
 * <p>A reviewer's later label supersedes their own earlier one. The question is settled if the labels that stand agree.
 * A majority settles nothing: a disagreement lasts until its parties agree, or an adjudication takes the place of their
 * labels. A new dissent after that opens it again.
 *
 * @param labels oldest first
 */
public record QuestionLabels(List<Label> labels) {
    public static final QuestionLabels NONE = new QuestionLabels(List.of());

    public QuestionLabels {
        labels = List.copyOf(labels);
    }

    public QuestionLabels with(Label label) {
        return new QuestionLabels(
                Stream.concat(labels.stream(), Stream.of(label)).toList());
    }

    /** The labels as they would be had the latest that equals this one never been given. */
    public QuestionLabels without(Label withdrawn) {
        List<Label> kept = new ArrayList<>(labels);
        int place = kept.lastIndexOf(withdrawn);
        if (place >= 0) {
            kept.remove(place);
        }
        return new QuestionLabels(kept);
    }

    /**
     * True if this person labelled the question, or gave an adjudication that is now disputed, and so may not
     * adjudicate it. Names that differ only in case, Unicode form, spacing or a final full stop are one person's.
     */
    public boolean hasParty(String reviewer) {
        return Stream.concat(independent().stream(), isDisputed() ? standing().stream() : Stream.empty())
                .anyMatch(label -> person(label.reviewer()).equals(person(reviewer)));
    }

    private static String person(String name) {
        return CharMatcher.is('.').trimTrailingFrom(CharMatcher.whitespace().removeFrom(Texts.compatible(name, true)));
    }

    /** Each reviewer's latest label of those given without seeing the others. Agreement is measured on these. */
    public List<Label> independent() {
        Map<String, Label> latest = new LinkedHashMap<>();
        labels.stream().filter(label -> !label.adjudicates()).forEach(label -> latest.put(label.reviewer(), label));
        return List.copyOf(latest.values());
    }

    /** A reviewer's latest adjudication, or their latest other label. */
    public Optional<Label> latest(String reviewer, boolean adjudication) {
        return labels.stream()
                .filter(label -> label.reviewer().equals(reviewer) && label.adjudicates() == adjudication)
                .reduce((earlier, later) -> later);
    }

    /** The labels that no later label or adjudication has replaced. */
    public List<Label> standing() {
        Map<String, Label> standing = new LinkedHashMap<>();
        Map<String, Label> overruled = new HashMap<>();
        for (Label label : labels) {
            if (label.adjudicates() && differ(standing.values())) {
                overruled.putAll(standing);
                standing.clear();
            }
            Label before = overruled.get(label.reviewer());
            // A label that repeats one from before the adjudication does not reopen the question.
            if (label.adjudicates() || before == null || before.passes() != label.passes()) {
                standing.put(label.reviewer(), label);
                overruled.remove(label.reviewer());
            }
        }
        return List.copyOf(standing.values());
    }

    public boolean isDisputed() {
        return differ(standing());
    }

    /** The people's grade; empty if too few have given one, or they disagree. */
    public Optional<Grade> settled() {
        List<Label> standing = standing();
        if (standing.isEmpty() || differ(standing) || hasTooFew(standing)) {
            return Optional.empty();
        }
        double score = standing.stream().mapToDouble(Label::score).sum() / standing.size();
        String by = (standing.get(0).adjudicates() ? "adjudicated by " : "reviewed by ")
                + standing.stream().map(Label::reviewer).collect(joining(", "));
        return Optional.of(standing.get(0).passes() ? Grade.pass(score).withReason(by) : Grade.fail(score, by));
    }

    /**
     * The trial with the people's grade in place of this grader's, if that was pending. Nothing else changes, so a
     * violation, another grader's failure and a judge's own verdict all stand.
     */
    public Trial resolve(Trial trial, String grader) {
        Grade settled = settled().orElse(null);
        if (settled == null) {
            return trial;
        }
        List<NamedGrade> grades = trial.withGrades(
                        each -> each.grader().equals(grader) && each.grade().verdict() == Grade.Verdict.PENDING
                                ? settled.withSpend(each.grade().spend())
                                : each.grade())
                .grades();
        Status status =
                trial.status() == Status.PENDING_REVIEW ? Status.of(grades, trial.violations()) : trial.status();
        return new Trial(trial.number(), status, grades, trial.violations(), trial.effort());
    }

    /** A label that an adjudication bore out counts among those that agree. */
    private boolean hasTooFew(List<Label> standing) {
        long agreeing = Stream.concat(standing.stream(), independent().stream())
                .filter(label -> label.passes() == standing.get(0).passes())
                .map(label -> person(label.reviewer()))
                .distinct()
                .count();
        return standing.stream().anyMatch(label -> label.reviewers() > agreeing);
    }

    private static boolean differ(Collection<Label> labels) {
        return labels.stream().anyMatch(Label::passes) && !labels.stream().allMatch(Label::passes);
    }
}
