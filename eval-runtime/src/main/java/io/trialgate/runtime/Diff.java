package io.trialgate.runtime;

import com.google.common.collect.Maps;
import io.trialgate.domain.RunDetails;
import io.trialgate.domain.Status;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What differs between two runs. It holds verdicts and no scores, since those of two evaluators share no scale, and no
 * text of holdout or restricted cases.
 *
 * @param before the first run's id
 * @param parts those of the manifest that differ
 * @param settings the differences between the manifests, but for single cases
 * @param beforeDetails the first run's label, settings, model, branch and commit
 */
public record Diff(
        String before,
        String after,
        List<String> parts,
        List<Edit> settings,
        List<SuiteDiff> suites,
        RunDetails beforeDetails,
        RunDetails afterDetails) {
    public static final int USUAL_LIMIT = 20;

    /**
     * One value that differs. Both sides are missing where it is withheld, known only by a digest, or given by lines.
     *
     * @param place such as {@code target.model}
     * @param lines for a text of several lines, those that differ
     */
    public record Edit(String place, Value before, Value after, List<Line> lines) {
        Value toValue() {
            return Value.object()
                    .put("place", place)
                    .put("before", before)
                    .put("after", after)
                    .put("lines", lines.isEmpty() ? Value.MISSING : list(lines, Line::toValue))
                    .build();
        }
    }

    /** A line that was added or removed, with its number in the text that has it. */
    public record Line(boolean added, int number, String text) {
        Value toValue() {
            return Value.object()
                    .put("line", number)
                    .put(added ? "added" : "removed", text)
                    .build();
        }
    }

    /** How a case differs between the runs. */
    public enum Kind {
        ADDED,
        REMOVED,
        RETIRED,
        CHANGED
    }

    /** A case that differs; only a changed one has fields. */
    public record CaseChange(String id, Kind kind, List<Edit> fields) {
        Value toValue() {
            return Value.object()
                    .put("case", id)
                    .put("change", Words.of(kind))
                    .put("fields", list(fields, Edit::toValue))
                    .build();
        }
    }

    /** A trial that went from one of pass, fail and unresolved to another, and the graders whose verdicts differ. */
    public record Flip(String id, int trial, Status before, Status after, List<String> graders) {
        Value toValue() {
            return Value.object()
                    .put("case", id)
                    .put("trial", trial)
                    .put("before", Words.of(before))
                    .put("after", Words.of(after))
                    .put("graders", Value.from(graders))
                    .build();
        }
    }

    /** Counts over the trials that both runs have. A count of passes is null for a run that lacks the grader. */
    public record Verdicts(
            long trials,
            @Nullable Long passedBefore,
            @Nullable Long passedAfter,
            long toFail,
            long toPass,
            long toUnresolved) {
        /** How many trials got another verdict, in any direction. */
        public long flipped() {
            return toFail + toPass + toUnresolved;
        }

        Value toValue() {
            return Value.object()
                    .put("trials", trials)
                    .put("passed_before", Value.from(passedBefore))
                    .put("passed_after", Value.from(passedAfter))
                    .put("to_fail", toFail)
                    .put("to_pass", toPass)
                    .put("to_unresolved", toUnresolved)
                    .build();
        }
    }

    /**
     * One suite of either run.
     *
     * @param compared false if a run left all of it out
     * @param cases the first of those that {@code caseCounts} counts
     * @param flips the first of those that {@code verdicts} counts, with those that became failures before the others
     */
    public record SuiteDiff(
            String name,
            boolean compared,
            Map<Kind, Long> caseCounts,
            List<CaseChange> cases,
            Verdicts verdicts,
            Map<String, Verdicts> graders,
            List<Flip> flips) {
        Value toValue() {
            Value.Builder json = Value.object().put("compared", compared);
            for (Kind kind : Kind.values()) {
                json.put(Words.of(kind), caseCounts.getOrDefault(kind, 0L).longValue());
            }
            return json.put("cases", list(cases, CaseChange::toValue))
                    .put("verdicts", verdicts.toValue())
                    .put("graders", Value.from(Maps.transformValues(graders, Verdicts::toValue)))
                    .put("flips", list(flips, Flip::toValue))
                    .build();
        }
    }

    /** As {@code trialgate diff --json} prints it. */
    public Value toValue() {
        Value.Builder bySuite = Value.object();
        suites.forEach(suite -> bySuite.put(suite.name, suite.toValue()));
        return Value.object()
                .put("before", before)
                .put("after", after)
                .put("before_details", beforeDetails.addTo(Value.object()).build())
                .put("after_details", afterDetails.addTo(Value.object()).build())
                .put("parts", Value.from(parts))
                .put("settings", list(settings, Edit::toValue))
                .put("suites", bySuite.build())
                .build();
    }

    private static <T> Value list(List<T> items, Function<T, Value> json) {
        return Value.list(items.stream().map(json).toList());
    }
}
