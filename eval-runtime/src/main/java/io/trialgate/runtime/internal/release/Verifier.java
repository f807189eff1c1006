package io.trialgate.runtime.internal.release;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.internal.release.BuildRecord;
import io.trialgate.domain.internal.release.CaseName;
import io.trialgate.domain.internal.release.OtherRun;
import io.trialgate.domain.internal.release.Production;
import io.trialgate.domain.internal.release.PromotionRule;
import io.trialgate.domain.internal.release.Soundness;
import io.trialgate.domain.release.KnownRun;
import io.trialgate.domain.release.Obstacle;
import io.trialgate.domain.value.Difference;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.receipt.BuildIdentity;
import io.trialgate.runtime.NotPromotedException;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.Readback;
import io.trialgate.runtime.internal.load.BuildSnapshot;
import io.trialgate.runtime.internal.records.Baselines;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.store.Chain;
import io.trialgate.store.Lineage;
import io.trialgate.store.RunStore;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a target back against the promotions of its eval, and asks {@link PromotionRule} about all that has come since. */
public record Verifier(RunStore runStore, Clock clock) {
    static final String OTHER_ADDRESS =
            "it was measured at another address, and nothing shows that this service is that build; have it report its identity with identity_url, or give what is deployed with --set target.identity.NAME=VALUE";

    /**
     * Says whether a promotion holds for the target.
     *
     * @param address the digest of the target's address, if its identity is only typed in the eval file
     * @param files those that the target lists, by which a difference is named
     */
    public Readback verify(String eval, Value target, Optional<String> address, List<Path> files) {
        String digest = Sha256.of(target);

        try {
            Promotions promotions = new Promotions(runStore.chain());
            List<Promotion> all = promotions.all().stream()
                    .filter(each -> each.eval().equals(eval))
                    .toList();
            List<Promotion> own = all.stream()
                    .filter(each -> each.digest("target")
                            .equals(digestIn(promotions.entryOf(each).format(), target)))
                    .toList();
            if (all.isEmpty()) {
                return no(digest, List.of("the store has no promotion of '" + eval + "'"));
            }
            if (own.isEmpty()) {
                return differing(target, inForce(all).findFirst().orElse(all.get(0)), files);
            }
            List<Promotion> holding = inForce(own).toList();
            if (holding.isEmpty()) {
                return no(
                        digest,
                        List.of("its promotion by run " + own.get(0).run() + " "
                                + own.get(0).lapse(clock.instant()).orElseThrow()));
            }
            Optional<Promotion> here = holding.stream()
                    .filter(each -> holdsAt(address, addressOf(each)))
                    .findFirst();
            if (here.isEmpty()) {
                return no(digest, List.of(OTHER_ADDRESS));
            }
            List<String> against = contradictions(here.get(), digest, promotions);
            return against.isEmpty() ? new Readback(digest, here, List.of(), List.of()) : no(digest, against);
        } catch (InvalidInputException damage) {
            return no(digest, List.of(String.valueOf(damage.getMessage())));
        }
    }

    /**
     * Says whether a promotion holds for the build that had exactly this identity, stated or reported, when it was measured. If
     * several promoted targets had it, the last one counts, and a later revocation of any of them stands.
     */
    public Readback verifyIdentity(String eval, Map<String, String> identity) {
        try {
            List<Promotion> all = new Promotions(runStore.chain())
                    .all().stream().filter(each -> each.eval().equals(eval)).toList();
            List<Promotion> own = all.stream()
                    .filter(each -> identityOf(each).matches(identity))
                    .toList();
            if (own.isEmpty()) {
                return no(
                        "",
                        List.of(
                                all.isEmpty()
                                        ? "the store has no promotion of '" + eval + "'"
                                        : "no promoted build has this identity; the one promoted last has "
                                                + identityOf(all.get(0))));
            }
            Promotion last = own.get(0);
            for (Promotion each : own) {
                // The rule of promotion weighs the revocations of the last promoted build itself.
                if (each.revocation()
                        .filter(revoked -> !each.digest("target").equals(last.digest("target")))
                        .filter(revoked -> !revoked.at().isBefore(last.at()))
                        .isPresent()) {
                    return no(
                            each.digest("target"),
                            List.of("its promotion by run " + each.run() + " "
                                    + each.lapse(clock.instant()).orElseThrow()));
                }
            }
            return verify(eval, targetOf(last), Optional.empty(), List.of());
        } catch (InvalidInputException damage) {
            return no("", List.of(String.valueOf(damage.getMessage())));
        }
    }

    /** A run's newest promotion that is in force. Throws if it has none, or if a later trial contradicts it. */
    Promotion requireValidPromotion(String run, Promotions promotions) {
        List<Promotion> own =
                promotions.all().stream().filter(each -> each.run().equals(run)).toList();
        Promotion promotion = inForce(own)
                .findFirst()
                .orElseThrow(() -> new NotPromotedException(
                        run,
                        List.of(
                                own.isEmpty()
                                        ? "it was never promoted; 'trialgate promote " + run
                                                + " --approver NAME' does that"
                                        : "its promotion "
                                                + own.get(0)
                                                        .lapse(clock.instant())
                                                        .orElseThrow())));
        List<String> against = contradictions(promotion, promotion.digest("target"), promotions);
        if (!against.isEmpty()) {
            throw new NotPromotedException(run, against);
        }
        return promotion;
    }

    private BuildIdentity identityOf(Promotion promotion) {
        return Receipts.identityOf(targetOf(promotion));
    }

    private Value targetOf(Promotion promotion) {
        return runStore.require(promotion.run()).record().manifest().target();
    }

    private Stream<Promotion> inForce(List<Promotion> promotions) {
        return promotions.stream().filter(each -> each.lapse(clock.instant()).isEmpty());
    }

    /** A target's digest, as a store of this format has it. Format 1 did not measure a program's own code. */
    static String digestIn(int format, Value target) {
        return Sha256.of(
                format == 1
                        ? target.toBuilder()
                                .put(BuildSnapshot.OBSERVED, Value.MISSING)
                                .build()
                        : target);
    }

    static boolean holdsAt(Optional<String> address, Optional<String> measuredAt) {
        return address.isEmpty() || measuredAt.isEmpty() || measuredAt.equals(address);
    }

    private static Optional<String> addressOf(Promotion promotion) {
        return Optional.of(promotion.json().get(Promotions.ADDRESS))
                .filter(Value::isText)
                .map(Value::text);
    }

    private List<String> contradictions(Promotion promotion, String target, Promotions promotions) {
        Chain.Entry entry = promotions.entryOf(promotion);
        runStore.requireUnchanged(entry.covers());
        entry.body()
                .get(Promotions.RUNS_TO_VERIFY)
                .items()
                .forEach(run -> runStore.require(run.text()).requireIntact());
        RunState run = new RunState(runStore.require(promotion.run()));
        Set<String> targets = Set.copyOf(List.of(target, promotion.digest("target")));
        List<BuildRun> others = BuildRun.allOf(targets, run.id(), run, runStore, promotions);
        Set<String> accepted = entry.body().get(Promotions.ACCEPTED_CRITICAL).items().stream()
                .map(Value::text)
                .collect(Collectors.toSet());
        List<OtherRun> later = runsSince(entry, run, others, promotions.failedRuns(any -> true))
                .map(other -> withoutAccepted(other, accepted))
                .toList();
        List<Reason> pool = !TrialPool.canChange(run, later)
                ? List.of()
                : TrialPool.decide(
                        run,
                        BuildRun.allOf(targets, "", run, runStore, promotions),
                        List.of(new Baselines(runStore, clock).inheritedFrom(run.stored())));
        BuildRecord since = new BuildRecord(
                new RunFacts(runStore, run).candidate(),
                later,
                pool.stream()
                        .filter(reason -> !wasOverridden(reason, promotion, run))
                        .toList(),
                List.of(),
                Production.NONE,
                Soundness.NO_DOUBT);
        return PromotionRule.obstacles(since, accepted).stream()
                .filter(each -> each.kind().contradictsPromotion())
                .map(Obstacle::toString)
                .toList();
    }

    /** The runs with trials that were not there at the promotion. A regrade of known evidence has none. */
    private Stream<BuildRun> runsSince(
            Chain.Entry promotion, RunState promoted, List<BuildRun> others, Set<String> failed) {
        Map<String, KnownRun> known = others.isEmpty()
                ? Map.of()
                : Maps.uniqueIndex(Lineage.read(runStore, promotion).runs(), KnownRun::id);
        return others.stream().filter(other -> {
            RunState state = other.state();
            KnownRun before = known.get(other.id());
            if (state == null) {
                // A run that is gone counts if it is new, or if the chain says that it has failed since.
                return before == null
                        || (failed.contains(other.id())
                                && before.decision() != null
                                && before.decision() != Decision.FAIL);
            } else if (before != null) {
                return !before.equals(other.asKnown());
            }
            // Format 1 listed only the runs of the same eval.
            boolean isUnlisted =
                    promotion.format() == 1 && state.stored().record().started().isBefore(promotion.at());
            return !isUnlisted && !state.origin().equals(promoted.origin()) && !known.containsKey(state.origin());
        });
    }

    /** A critical failure that the approver accepted is no contradiction when it is seen again. */
    private OtherRun withoutAccepted(BuildRun other, Set<String> accepted) {
        OtherRun run = other.summary();
        boolean allAccepted = other.state() != null
                && run.criticalFailures() > 0
                && !accepted.isEmpty()
                && new RunFacts(runStore, other.state())
                        .criticalFailures().stream().map(CaseName::toString).allMatch(accepted::contains);
        return allAccepted
                ? new OtherRun(
                        run.id(),
                        run.isTry(),
                        run.isEarly(),
                        run.decision(),
                        0,
                        run.overturned(),
                        run.hasPrunedFailures(),
                        run.differences(),
                        run.order(),
                        run.dismissed(),
                        run.revisions())
                : run;
    }

    /** True if an override accepted that this rule is missed, which more trials can then only confirm. */
    private static boolean wasOverridden(Reason pooled, Promotion promotion, RunState run) {
        Value rule = Promotions.ruleOf(pooled);
        return promotion.override().isPresent()
                && (Promotions.failedRules(run.outcome().reasons()).contains(rule)
                        || promotion
                                .json()
                                .get("override")
                                .get(Promotions.FAILED_IN_POOL)
                                .items()
                                .contains(rule));
    }

    private Readback differing(Value target, Promotion last, List<Path> files) {
        List<Difference> differences = Difference.between(targetOf(last), target);
        String places = differences.stream().map(each -> placeOf(each, files)).collect(joining(", "));
        return new Readback(
                Sha256.of(target),
                Optional.empty(),
                List.of("the target differs from that of run " + last.run() + ", promoted last, in " + places),
                differences);
    }

    private static String placeOf(Difference difference, List<Path> files) {
        return IntStream.range(0, files.size())
                .filter(i -> difference.place().equals("files." + i))
                .mapToObj(i -> difference.place() + " (" + files.get(i).getFileName() + ")")
                .findFirst()
                .orElse(difference.place());
    }

    private static Readback no(String digest, List<String> reasons) {
        return new Readback(digest, Optional.empty(), reasons, List.of());
    }
}
