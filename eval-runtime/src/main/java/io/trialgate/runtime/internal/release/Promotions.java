package io.trialgate.runtime.internal.release;

import com.google.common.collect.Lists;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.ReleaseEvent;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.store.BuildIndex;
import io.trialgate.store.Chain;
import io.trialgate.store.PrunedRuns;
import io.trialgate.store.RunStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The promotions, revocations, dismissals and failed runs that a chain held when this was made. */
public final class Promotions {
    static final String PROMOTION = "promotion";
    /** The key under which a promotion lists the runs that its decision was made from. */
    static final String RUNS_TO_VERIFY = "rests_on";

    static final String ACCEPTED_CRITICAL = "accepted_critical";
    static final String FAILED_IN_POOL = "failed_in_pool";
    static final String ADDRESS = "address";

    private static final String REVOCATION = "revocation";
    private static final String DISMISSAL = "dismissal";
    private static final String TARGET = "target";

    private final Chain chain;
    private final List<Chain.Entry> entries;
    private final Map<String, Chain.Entry> promotionsByHead;

    public Promotions(Chain chain) {
        this.chain = chain;
        this.entries = chain.entries();
        this.promotionsByHead = ofKind(PROMOTION).collect(Collectors.toMap(Chain.Entry::digest, entry -> entry));
    }

    /** Every promotion, newest first. A revocation withdraws the earlier ones of its build; in format 1, of its run. */
    public List<Promotion> all() {
        List<Promotion> found = new ArrayList<>();
        Map<Value, Chain.Entry> revocations = new HashMap<>();
        for (Chain.Entry entry : Lists.reverse(entries)) {
            Value body = entry.body();
            if (entry.kind().equals(REVOCATION)) {
                revocations.put(body.get(entry.format() == 1 ? "run" : TARGET), entry);
            } else if (entry.kind().equals(PROMOTION)) {
                found.add(from(
                        entry,
                        revocations.getOrDefault(
                                body.get("run"),
                                revocations.get(body.get("digests").get(TARGET)))));
            }
        }
        return found;
    }

    /** Those that have neither expired nor been revoked, newest first. */
    public List<Promotion> inForce(Instant now) {
        return all().stream().filter(each -> each.lapse(now).isEmpty()).toList();
    }

    /** Every promotion, revocation and dismissal, newest first. */
    public List<ReleaseEvent> events(Instant now) {
        return Stream.of(
                        all().stream().map(each -> event(each, now)),
                        ofKind(REVOCATION).map(entry -> event(entry, ReleaseEvent.Kind.REVOCATION)),
                        ofKind(DISMISSAL).map(entry -> event(entry, ReleaseEvent.Kind.DISMISSAL)))
                .flatMap(events -> events)
                .sorted(Comparator.comparingLong(ReleaseEvent::number).reversed())
                .toList();
    }

    private ReleaseEvent event(Promotion promotion, Instant now) {
        ReleaseEvent.Kind kind = promotion.revocation().isPresent()
                ? ReleaseEvent.Kind.PROMOTION_REVOKED
                : promotion.lapse(now).isPresent()
                        ? ReleaseEvent.Kind.PROMOTION_EXPIRED
                        : ReleaseEvent.Kind.PROMOTION_IN_FORCE;
        return new ReleaseEvent(
                entryOf(promotion).number(),
                kind,
                promotion.at(),
                promotion.eval(),
                promotion.run(),
                promotion.approver(),
                promotion.override().map(Promotion.Overruling::reason).orElse(""),
                Optional.of(promotion));
    }

    private static ReleaseEvent event(Chain.Entry entry, ReleaseEvent.Kind kind) {
        Value body = entry.body();
        return new ReleaseEvent(
                entry.number(),
                kind,
                entry.at(),
                body.get("eval").text(),
                body.get("run").text(),
                body.get("by").text(),
                body.get("reason").text(),
                Optional.empty());
    }

    /** Withdraws every promotion of a run's build, and returns them as revoked, newest first. */
    public List<Promotion> revoke(String run, RunStore runStore, String by, String reason, Instant now) {
        List<Promotion> all = all();
        String target = all.stream()
                .filter(each -> each.run().equals(run))
                .map(each -> each.digest(TARGET))
                .findFirst()
                .orElseGet(() ->
                        Sha256.of(runStore.require(run).record().manifest().target()));
        List<Promotion> standing = all.stream()
                .filter(each ->
                        each.digest(TARGET).equals(target) && each.revocation().isEmpty())
                .toList();
        if (standing.isEmpty()) {
            throw new InvalidInputException(
                    "the build of run " + run + " has no promotion to revoke; 'trialgate audit' lists them");
        }
        Value body = Value.object()
                .put("run", run)
                .put("eval", standing.get(0).eval())
                .put(TARGET, target)
                .put("by", by)
                .put("reason", reason)
                .build();
        Chain.Entry revocation = chain.append(REVOCATION, now, body, Map.of());
        return standing.stream().map(each -> from(entryOf(each), revocation)).toList();
    }

    /** Records that a run's eval was at fault, and returns the chain's new head. */
    public String dismiss(String run, RunStore runStore, String by, String reason, Instant now) {
        if (dismissals().containsKey(run)) {
            throw new InvalidInputException("run " + run + " has been dismissed already");
        }
        Optional<RunState> state = readable(run, runStore);
        if (state.filter(each -> each.outcome().decision() != Decision.FAIL && !each.isOverturned())
                .isPresent()) {
            throw new InvalidInputException("run " + run + " did not fail, so there is nothing to dismiss");
        }
        Value body = Value.object()
                .put("run", run)
                .put("eval", state.map(each -> each.manifest().eval()).orElse(""))
                .put("by", by)
                .put("reason", reason)
                .build();
        return chain.append(DISMISSAL, now, body, Map.of()).digest();
    }

    PrunedRuns prunedRuns(RunStore runStore) {
        return new PrunedRuns(runStore, entries);
    }

    boolean isPromoted(String run) {
        return promotionsByHead.values().stream()
                .anyMatch(entry -> entry.body().get("run").text().equals(run));
    }

    /** The digest of the last entry. */
    String head() {
        return entries.get(entries.size() - 1).digest();
    }

    public Chain.Entry entryOf(Promotion promotion) {
        return Optional.ofNullable(promotionsByHead.get(promotion.head()))
                .orElseThrow(() ->
                        new InvalidInputException("this store does not hold that promotion of run " + promotion.run()));
    }

    /** Who dismissed each run, when and why, by the run's id. */
    Map<String, Value> dismissals() {
        return ofKind(DISMISSAL)
                .collect(Collectors.toMap(
                        entry -> entry.body().get("run").text(),
                        entry -> dated(entry).build(),
                        (first, later) -> first));
    }

    /** The ids of the runs that have ever failed, chosen by their entries, which hold {@code eval} and {@code target}. */
    Set<String> failedRuns(Predicate<Value> wanted) {
        return ofKind(BuildIndex.FAILURE)
                .map(Chain.Entry::body)
                .filter(wanted)
                .map(body -> body.get("run").text())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** A phrase for each time that this build was revoked. */
    List<String> revocationsOf(String target) {
        return all().stream()
                .filter(each -> each.digest(TARGET).equals(target))
                .flatMap(each -> each.revocation().stream())
                .map(Promotion.Revocation::describe)
                .distinct()
                .toList();
    }

    static Promotion from(Chain.Entry entry, Chain.@Nullable Entry revocation) {
        return new Promotion(dated(entry)
                .put("head", entry.digest())
                .put(
                        "revoked",
                        revocation == null
                                ? Value.MISSING
                                : dated(revocation)
                                        .put("head", revocation.digest())
                                        .build())
                .build());
    }

    private Stream<Chain.Entry> ofKind(String kind) {
        return entries.stream().filter(entry -> entry.kind().equals(kind));
    }

    private static Optional<RunState> readable(String run, RunStore runStore) {
        try {
            return runStore.open(run).map(RunState::new);
        } catch (InvalidInputException damage) {
            return Optional.empty();
        }
    }

    private static Value.Builder dated(Chain.Entry entry) {
        return entry.body().toBuilder().put("at", entry.at().toString());
    }

    /** Names the rule that a reason answers, in a form that is the same for a run and for its pool. */
    static Value ruleOf(Reason reason) {
        Value.Builder rule = Value.object()
                .put("suite", reason.suite())
                .put("topic", Words.of(reason.topic()))
                .put("judge", reason.judge());
        Reason.Measure measure = reason.measure();
        if (measure != null) {
            rule.put("metric", measure.metric())
                    .put("tag", measure.tag())
                    .put("grader", measure.grader())
                    .put(measure.isMinimum() ? "min" : "max", measure.threshold());
        }
        return rule.build();
    }

    static List<Value> failedRules(List<Reason> reasons) {
        return reasons.stream()
                .filter(reason -> reason.decision() == Decision.FAIL)
                .map(Promotions::ruleOf)
                .distinct()
                .toList();
    }
}
