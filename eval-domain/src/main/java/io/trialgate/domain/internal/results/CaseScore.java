package io.trialgate.domain.internal.results;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Trial;
import io.trialgate.domain.internal.statistics.ValueRange;
import io.trialgate.domain.results.Metric;
import io.trialgate.domain.results.Timing;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a baseline keeps of a case: its counts, scores and spend, overall and by grader, and none of its text. */
public final class CaseScore {
    private static final Set<String> KEYS =
            Set.of("id", "content", "tags", "graders", Timing.LATENCY.key(), Timing.FIRST_TOKEN.key());

    private static final long[] NO_TIMES = {};

    private final String id;
    final Fingerprint content;
    final List<String> tags;
    final ScoreSummary overall;
    final SortedMap<String, ScoreSummary> byGrader;
    /** The trials' milliseconds, by {@link Timing}; each is empty unless every answer has that time. */
    final long[][] times;

    CaseScore(
            String id,
            Fingerprint content,
            List<String> tags,
            ScoreSummary overall,
            SortedMap<String, ScoreSummary> byGrader,
            long[][] times) {
        this.id = id;
        this.content = content;
        this.tags = tags;
        this.overall = overall;
        this.byGrader = byGrader;
        this.times = times;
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
                label.id(),
                label.content(),
                label.tags(),
                scorer.toSummary(),
                byGrader,
                byTiming(timing -> times(timing, trials)));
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
        long[][] times = byTiming(
                timing -> readTimes(line, timing.key(), overall.counts().trials()));
        return new CaseScore(id.text(), Fingerprint.parse(line.get("content").text()), tags, overall, byGrader, times);
    }

    public String id() {
        return id;
    }

    /** One line of a baseline file. Times differ in every run, so only those that are asked for are written. */
    public Value toValue(Collection<Timing> timings) {
        Value.Builder line = Value.object().put("id", id).put("content", content.toString());
        if (!tags.isEmpty()) {
            line.put("tags", Value.from(tags));
        }
        Value.Builder graders = Value.object();
        byGrader.forEach((grader, summary) ->
                graders.put(grader, summary.writeTo(Value.object()).build()));
        overall.writeTo(line).put("graders", graders.build());
        for (Timing timing : Timing.ALL) {
            if (timings.contains(timing) && millis(timing).length > 0) {
                line.put(
                        timing.key(),
                        Value.list(Arrays.stream(millis(timing))
                                .mapToObj(Value::of)
                                .toList()));
            }
        }
        return line.build();
    }

    @SuppressWarnings("EnumOrdinal") // A baseline holds a million of these, so they are an array.
    long[] millis(Timing timing) {
        return times[timing.ordinal()];
    }

    /** True if the candidate has a case of this id, which is no longer the same test. */
    boolean differsFrom(@Nullable CaseScore candidate) {
        return candidate != null && !candidate.content.equals(content);
    }

    /** The case's value of a metric of quality, with its unresolved trials at their worst and at their best. */
    public ValueRange valueOf(Metric metric, @Nullable String grader) {
        ScoreSummary summary = summary(grader);
        Rate rate = summary == null
                ? Rate.UNKNOWN
                : metric.kind() == Metric.Kind.SCORE
                        ? Rate.ofScore(summary.lowest(), summary.highest())
                        : Rate.of(metric, summary.counts());
        return new ValueRange(rate.lowest().toDouble(), rate.highest().toDouble());
    }

    /** The tokens or the cost of the case; 0 unless it is known in full. */
    public BigDecimal spent(Metric metric, @Nullable String grader) {
        ScoreSummary summary = summary(grader);
        BigDecimal spent =
                summary == null ? null : metric.kind() == Metric.Kind.TOKENS ? summary.tokens() : summary.cost();
        return requireNonNullElse(spent, BigDecimal.ZERO);
    }

    /** Null if the case has no such grader. */
    @Nullable
    ScoreSummary summary(@Nullable String grader) {
        return grader == null ? overall : byGrader.get(grader);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CaseScore that && toValue(Timing.ALL).equals(that.toValue(Timing.ALL));
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return toValue(Timing.ALL).toString();
    }

    /** Calls {@code read} for each timing, in their order. */
    static long[][] byTiming(Function<Timing, long[]> read) {
        long[][] times = new long[Timing.ALL.size()][];
        Arrays.setAll(times, i -> read.apply(Timing.ALL.get(i)));
        return times;
    }

    private static long[] times(Timing timing, List<Trial> trials) {
        for (Trial trial : trials) {
            if (timing.isLackingIn(trial)) {
                return NO_TIMES;
            }
        }
        return trials.stream()
                .mapToLong(timing::countedMillis)
                .filter(millis -> millis >= 0)
                .toArray();
    }

    private static long[] readTimes(Value line, String key, int trials) {
        List<Value> written = optional(line, key, Value.Kind.LIST).items();
        checkArgument(written.size() <= trials, "'%s' has more times than there are trials", key);
        long[] millis = new long[written.size()];
        Arrays.setAll(millis, i -> ScoreSummary.whole(written.get(i), key, Long.MAX_VALUE));
        return millis;
    }

    private static Value optional(Value line, String key, Value.Kind kind) {
        Value value = line.get(key);
        checkArgument(value.isMissing() || value.kind() == kind, "'%s' cannot be %s", key, value);
        return value;
    }
}
