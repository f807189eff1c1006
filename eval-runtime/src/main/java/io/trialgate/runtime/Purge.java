package io.trialgate.runtime;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** What text to delete from a store. Grades, figures and decisions always stay. */
public final class Purge {
    @Nullable
    String run;

    @Nullable
    String caseId;

    @Nullable
    String suite;

    @Nullable
    String eval;

    boolean expired;
    boolean everywhere;
    boolean dryRun;
    String by = System.getProperty("user.name");
    String reason = "";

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

    @CanIgnoreReturnValue
    public Purge inSuite(String name) {
        suite = name;
        return this;
    }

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

    /** By default, the user's name. */
    @CanIgnoreReturnValue
    public Purge by(String name) {
        by = Approval.stated("who purges it", name);
        return this;
    }

    /** It is kept for good, so it should not quote what is purged. */
    @CanIgnoreReturnValue
    public Purge because(String why) {
        reason = Approval.stated("the reason", why);
        return this;
    }

    /** Only says what would go. */
    @CanIgnoreReturnValue
    public Purge dryRun() {
        dryRun = true;
        return this;
    }
}
