package io.trialgate.runtime;

import io.trialgate.domain.release.OtherRun;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.scan.EvalValidation;
import io.trialgate.store.Chain;
import io.trialgate.store.Lineage;
import io.trialgate.store.RunStore;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Promotions, and the proof of them. Nothing here calls a model. Thread-safe. */
public final class Releases {
    private final RunStore runStore;
    private final Calibrations calibrations;
    private final Clock clock;

    Releases(RunStore runStore, Calibrations calibrations, Clock clock) {
        this.calibrations = calibrations;
        this.runStore = runStore;
        this.clock = clock;
    }

    /**
     * Records that the target of this run may be released.
     *
     * @throws PromotionRefusedException with all that stands in the way
     * @throws InvalidInputException if an override has already expired
     */
    public Promotion promote(Run run, Approval approval) {
        return promote(run.id(), approval);
    }

    /** Like {@link #promote(Run, Approval)}, for the run with this id. */
    public Promotion promote(String run, Approval approval) {
        Instant now = clock.instant();
        if (approval.override != null && !approval.override.expires().isAfter(now)) {
            throw new InvalidInputException(
                    "an override must expire in the future, not at " + approval.override.expires());
        }
        return new Promoter(runStore, calibrations, run, approval).promote(now);
    }

    /**
     * Withdraws a run's promotions, and returns them.
     *
     * @param reason may be empty
     * @throws InvalidInputException if it has none that is not yet revoked
     */
    public List<Promotion> revoke(String run, String by, String reason) {
        List<Promotion> standing = promotions().stream()
                .filter(each -> each.run().equals(run) && each.revocation().isEmpty())
                .toList();
        if (standing.isEmpty()) {
            throw new InvalidInputException("run " + run + " has no promotion to revoke; 'trialgate audit' lists them");
        }
        Value body = Value.object()
                .put("run", run)
                .put("eval", standing.get(0).eval())
                .put("by", Approval.stated("who revokes it", by))
                .put("reason", reason.isBlank() ? "" : Approval.stated("the reason", reason))
                .build();
        Chain.Entry revocation = runStore.chain().append(Promotion.REVOCATION, clock.instant(), body, Map.of());
        return standing.stream()
                .map(each -> new Promotion(each.entry(), revocation))
                .toList();
    }

    /** Every promotion, newest first, also those that no longer hold. */
    public List<Promotion> promotions() {
        return Promotion.in(runStore.chain().entries());
    }

    /** Those that have neither expired nor been revoked, newest first. */
    public List<Promotion> inForce() {
        Instant now = clock.instant();
        return promotions().stream().filter(each -> each.lapse(now).isEmpty()).toList();
    }

    /**
     * Says whether the eval's target, as it is now, has a promotion that is intact and in force. A target with an
     * {@code identity_url} is asked what it is. No key is needed for a model.
     *
     * @throws UncheckedIOException if the store, or the target's identity, cannot be read
     */
    public Readback verify(Eval eval) {
        return new Verifier(runStore, clock.instant())
                .verify(eval.name(), EvalValidation.describeTarget(eval.loaded()));
    }

    /** Like {@link #verify(Eval)}, and a live target's cases need not be there. */
    public Readback verify(Eval.Builder eval) {
        return verify(eval.buildTarget());
    }

    /** Checks the chain, all that it vouches for, and every run's sealed records. */
    public Audit audit() {
        return new Auditor(runStore).audit(null);
    }

    /** Also checks that the chain once had this head, which was kept elsewhere. */
    public Audit audit(String head) {
        return new Auditor(runStore).audit(head);
    }

    /** The other runs of its target that were known when it was promoted, oldest first. */
    public List<OtherRun> lineage(Promotion promotion) {
        return Lineage.read(runStore, promotion.entry()).runs();
    }
}
