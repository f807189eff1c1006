package io.trialgate.runtime;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.release.KnownRun;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Store;
import io.trialgate.receipt.Receipt;
import io.trialgate.receipt.ReceiptException;
import io.trialgate.receipt.ReceiptVerifier;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.records.RunContext;
import io.trialgate.runtime.internal.release.Promoter;
import io.trialgate.runtime.internal.release.Promotions;
import io.trialgate.runtime.internal.release.Receipts;
import io.trialgate.runtime.internal.release.Verifier;
import io.trialgate.runtime.internal.run.RunNames;
import io.trialgate.runtime.internal.scan.EvalValidation;
import io.trialgate.store.Auditor;
import io.trialgate.store.Lineage;
import io.trialgate.store.Locks;
import io.trialgate.store.RunStore;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Promotions, and the proof of them. Nothing here calls a model. Thread-safe. */
public final class Releases {
    private final RunStore runStore;

    private final Clock clock;

    Releases(RunStore runStore, Clock clock) {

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
        return new Promoter(runStore, clock, approval.request()).promote(run);
    }

    /**
     * Withdraws every promotion of a run's build, and returns them. Only an override can promote that build again.
     *
     * @param reason may be empty
     * @throws InvalidInputException if it has none that is not yet revoked
     */
    public List<Promotion> revoke(String run, String by, String reason) {
        try (Store.Lock unused = Locks.ofReleases(runStore)) {
            return stored().revoke(
                            run,
                            runStore,
                            Approval.stated("who revokes it", by),
                            reason.isBlank() ? "" : Approval.stated("the reason", reason),
                            clock.instant());
        }
    }

    /**
     * Records for good that a run failed because its eval was wrong, so that it no longer counts against its build. This does not
     * help a later run of the same cases, graders and rules.
     *
     * @return the chain's new head
     * @throws InvalidInputException if the run did not fail
     */
    public String dismiss(String run, String by, String reason) {
        return stored().dismiss(
                        new RunNames(runStore, this::inForce).idOf(run, null),
                        runStore,
                        Approval.stated("who dismisses it", by),
                        Approval.stated("the reason", reason),
                        clock.instant());
    }

    /** Every promotion, newest first, also those that no longer hold. */
    public List<Promotion> promotions() {
        return stored().all();
    }

    /** Those that have neither expired nor been revoked, newest first. */
    public List<Promotion> inForce() {
        return stored().inForce(clock.instant());
    }

    /**
     * Says whether the eval's target, as it is now, has a promotion that is intact and in force, and that no later trial contradicts. A target with an
     * {@code identity_url} is asked what it is. No key is needed for a model.
     *
     * @throws UncheckedIOException if the store, or the target's identity, cannot be read
     */
    public Readback verify(Eval eval) {
        return new Verifier(runStore, clock)
                .verify(
                        eval.name(),
                        EvalValidation.describeTarget(eval.loaded()),
                        addressOf(eval),
                        eval.loaded().target().files());
    }

    /** Like {@link #verify(Eval)}, and a live target's cases need not be there. */
    public Readback verify(Eval.Builder eval) {
        return verify(eval.draft.load(LoadedEval.Need.TARGET));
    }

    /**
     * Like {@link #verify(Eval)}, by the eval's name and the build's identity alone, as a service knows them when it starts. Nothing
     * else of the target is compared, so the identity must change whenever the build does.
     */
    public Readback verify(String eval, Identity identity) {
        checkArgument(!identity.values().isEmpty(), "an empty identity names no build");
        return new Verifier(runStore, clock).verifyIdentity(eval, identity.values());
    }

    /** Like {@link #receipt(String, Path, Duration)}, valid for 30 days. */
    public SignedReceipt receipt(String run, Path privateKey) {
        return receipt(run, privateKey, SignedReceipt.DEFAULT_VALIDITY);
    }

    /**
     * Signs a run's promotion, so that it can be checked with no store. Nothing is stored, least of all the key.
     *
     * @param privateKey a PEM file with an Ed25519 key
     * @param validFor how long the receipt is valid, unless the promotion is an override that expires sooner
     * @throws NotPromotedException if the run has no promotion that holds
     * @throws InvalidInputException if the key cannot be read
     */
    public SignedReceipt receipt(String run, Path privateKey, Duration validFor) {
        return receipt(run, Receipts.readKey(privateKey), validFor);
    }

    /** Like {@link #receipt(String, Path, Duration)}, with a key that you have loaded. */
    public SignedReceipt receipt(String run, PrivateKey key, Duration validFor) {
        checkArgument(validFor.compareTo(Duration.ZERO) > 0, "a receipt must be valid for some time, not %s", validFor);
        try {
            return Receipts.sign(runStore, clock, run, key, validFor);
        } catch (InvalidInputException damage) {
            throw new NotPromotedException(run, List.of(String.valueOf(damage.getMessage())));
        }
    }

    /**
     * Checks that a receipt vouches for the eval's target as it is now, without reading the store. To check by identity alone, use {@link Receipt#verify}.
     *
     * @throws ReceiptException if it does not
     */
    public Receipt verify(Eval.Builder builder, Path receipt, ReceiptVerifier verifier) {
        Eval eval = builder.draft.load(LoadedEval.Need.TARGET);
        Receipt signed = verifier.withClock(clock).verifyForAnyBuild(receipt, eval.name());
        Receipts.requireTarget(signed, EvalValidation.describeTarget(eval.loaded()), addressOf(eval));
        return signed;
    }

    /** Checks the chain, all that it vouches for, and every run's sealed records. */
    public Audit audit() {
        return auditAgainst(null);
    }

    /** Also checks that the chain once had this head, which was kept elsewhere. */
    public Audit audit(String head) {
        return auditAgainst(head);
    }

    /** The other runs of its target that were known when it was promoted, oldest first. */
    public List<KnownRun> lineage(Promotion promotion) {
        return Lineage.read(runStore, stored().entryOf(promotion)).runs();
    }

    private Promotions stored() {
        return new Promotions(runStore.chain());
    }

    private Audit auditAgainst(@Nullable String head) {
        Auditor.Result found = new Auditor(runStore).audit(head);
        return new Audit(found.head(), found.entries(), found.runs(), found.problems());
    }

    /** Empty if the deployment gave the identity, which then holds at any address. */
    private static Optional<String> addressOf(Eval eval) {
        return eval.isIdentityGiven() ? Optional.empty() : RunContext.targetAddress(eval.loaded());
    }
}
