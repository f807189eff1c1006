package io.trialgate.domain.results;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a baseline keeps of a case: its counts, scores and spend, overall and by grader, and none of its text. */
public final class CaseScore {
    private static final Set<String> KEYS = Set.of("id", "content", "tags", "graders", "latency");

    private final String id;
    final Fingerprint content;
    final List<String> tags;
    final ScoreSummary overall;
    final SortedMap<String, ScoreSummary> byGrader;
    /** In milliseconds; empty unless every answer was timed. */
    final long[] latencies;

    CaseScore(
            String id,
            Fingerprint content,
            List<String> tags,
            ScoreSummary overall,
            SortedMap<String, ScoreSummary> byGrader,
            long[] latencies) {
        this.id = id;
        this.content = content;
        this.tags = tags;
        this.overall = overall;
        this.byGrader = byGrader;
        this.latencies = latencies;
    }

    public static CaseScore of(CaseResult result) {
        List<Trial> trials = result.trials();
        CaseScorer scorer = new CaseScorer();
        SortedMap<String, ScoreSummary> byGrader = new TreeMap<>();
        List<NamedGrade> graders = CaseScorer.graders(trials);
        for (int place = 0; place < graders.size(); place++) {
            scorer.scoreGrader(trials, graders.get(place).grader(), place);
            byGrader.put(graders.get(place).grader(), scorer.toSummary());
        }
        scorer.scoreWhole(trials);
        CaseLabel label = result.label();
        return new CaseScore(
                label.id(), label.content(), label.tags(), scorer.toSummary(), byGrader, latencies(trials));
    }

    /** Reads what {@link #toValue} wrote, or throws {@link IllegalArgumentException} with what is wrong. */
    public static CaseScore from(Value line) {
        Value id = line.get("id");
        checkArgument(id.isText() && !id.text().isBlank(), "a case needs an 'id' that is text");
        ScoreSummary overall = ScoreSummary.from(line, KEYS);
        List<String> tags = new ArrayList<>();
        for (Value tag : optional(line, "tags", Value.Kind.LIST).items()) {
            checkArgument(tag.isText(), "a tag is text, not %s", tag);
            tags.add(tag.text());
        }
        SortedMap<String, ScoreSummary> byGrader = new TreeMap<>();
        optional(line, "graders", Value.Kind.OBJECT).fields().forEach((grader, value) -> {
            ScoreSummary summary = ScoreSummary.from(value, Set.of());
            checkArgument(
                    summary.counts().trials() == overall.counts().trials(),
                    "grader '%s' counts other trials than its case",
                    grader);
            byGrader.put(grader, summary);
        });
        List<Value> times = optional(line, "latency", Value.Kind.LIST).items();
        checkArgument(times.size() <= overall.counts().trials(), "there are more latencies than trials");
        long[] latencies = new long[times.size()];
        Arrays.setAll(latencies, i -> ScoreSummary.whole(times.get(i), "latency", Long.MAX_VALUE));
        return new CaseScore(
                id.text(), Fingerprint.parse(line.get("content").text()), tags, overall, byGrader, latencies);
    }

    public String id() {
        return id;
    }

    /** One line of a baseline file. Latencies differ in every run, so they are written only on request. */
    public Value toValue(boolean withLatency) {
        Value.Builder line = Value.object().put("id", id).put("content", content.toString());
        if (!tags.isEmpty()) {
            line.put("tags", Value.from(tags));
        }
        Value.Builder graders = Value.object();
        byGrader.forEach((grader, summary) ->
                graders.put(grader, summary.writeTo(Value.object()).build()));
        overall.writeTo(line).put("graders", graders.build());
        if (withLatency && latencies.length > 0) {
            line.put(
                    "latency",
                    Value.list(Arrays.stream(latencies).mapToObj(Value::of).toList()));
        }
        return line.build();
    }

    /** Null if the case has no such grader. */
    @Nullable
    ScoreSummary summary(@Nullable String grader) {
        return grader == null ? overall : byGrader.get(grader);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CaseScore that && toValue(true).equals(that.toValue(true));
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return toValue(true).toString();
    }

    private static long[] latencies(List<Trial> trials) {
        long[] latencies = new long[trials.size()];
        int timed = 0;
        for (Trial trial : trials) {
            if (CaseScorer.lacksLatency(trial)) {
                return new long[0];
            } else if (trial.effort().latencyMillis() >= 0) {
                latencies[timed++] = trial.effort().latencyMillis();
            }
        }
        return Arrays.copyOf(latencies, timed);
    }

    private static Value optional(Value line, String key, Value.Kind kind) {
        Value value = line.get(key);
        checkArgument(value.isMissing() || value.kind() == kind, "'%s' cannot be %s", key, value);
        return value;
    }
}
