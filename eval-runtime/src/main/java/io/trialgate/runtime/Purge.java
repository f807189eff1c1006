package io.trialgate.runtime;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.store.PurgeRequest;
import io.trialgate.store.Purger;
import io.trialgate.store.RunStore;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What text to delete from a store. Grades, figures and decisions always stay. */
public final class Purge {
    private @Nullable String run;
    private @Nullable String caseId;
    private @Nullable String suite;
    private @Nullable String eval;
    private boolean expired;
    private boolean everywhere;
    private boolean dryRun;
    private String by = System.getProperty("user.name");
    private String reason = "";

    private Purge() {}

    /** All the text of the run with this id, and of the regrades made from it. */
    public static Purge ofRun(String id) {
        Purge purge = new Purge();
        purge.run = id;
        return purge;
    }

    /** A case's text in every run. An id that several evals or suites have is refused, unless it is narrowed. */
    public static Purge ofCase(String id) {
        Purge purge = new Purge();
        purge.caseId = id;
        return purge;
    }

    /** The text of each suite whose {@code retain_until}, as its run recorded it, is before today in UTC. */
    public static Purge ofExpired() {
        Purge purge = new Purge();
        purge.expired = true;
        return purge;
    }

    /** Only in the run with this id, and the regrades made from it. */
    @CanIgnoreReturnValue
    public Purge inRun(String id) {
        run = id;
        return this;
    }

    /** Only in the suite of this name. */
    @CanIgnoreReturnValue
    public Purge inSuite(String name) {
        suite = name;
        return this;
    }

    /** Only in runs of the eval of this name. */
    @CanIgnoreReturnValue
    public Purge inEval(String name) {
        eval = name;
        return this;
    }

    /** Takes a case from every eval and suite that has its id. */
    @CanIgnoreReturnValue
    public Purge everywhere() {
        everywhere = true;
        return this;
    }

    /** Who purges it. By default, this process's user. */
    @CanIgnoreReturnValue
    public Purge by(String name) {
        by = Approval.stated("who purges it", name);
        return this;
    }

    /** The reason is stored for good, so it should not quote what is purged. */
    @CanIgnoreReturnValue
    public Purge because(String why) {
        reason = Approval.stated("the reason", why);
        return this;
    }

    /** Reports what would be deleted, and deletes nothing. */
    @CanIgnoreReturnValue
    public Purge dryRun() {
        dryRun = true;
        return this;
    }

    Purged applyTo(RunStore runStore, Instant now) {
        PurgeRequest request = new PurgeRequest(run, eval, suite, caseId, expired, everywhere, dryRun, by, reason);
        Purger.Result done = new Purger(runStore, request, now).purge();
        List<Purged.From> runs = done.runs().stream()
                .map(each -> new Purged.From(
                        each.run().id(), each.run().manifest().eval(), each.suites(), each.files(), each.ended()))
                .toList();
        return new Purged(
                dryRun,
                runs,
                done.cachedReplies(),
                done.abandonedFolders(),
                done.copies(),
                done.attachments().deleted(),
                done.attachments().kept(),
                done.attachments().keptBy());
    }
}
