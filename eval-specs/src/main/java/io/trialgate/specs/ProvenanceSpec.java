package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import java.time.LocalDate;

/** Where a suite's cases came from, and how they may be used. */
public final class ProvenanceSpec extends TypedSpec<ProvenanceSpec> {
    /** Starts from the keys that are set so far. */
    public ProvenanceSpec(Spec keys) {
        super(keys, ProvenanceSpec::new);
    }

    /** Where the cases came from. */
    public ProvenanceSpec source(String source) {
        return with("source", source);
    }

    /** When they were made. */
    public ProvenanceSpec created(LocalDate date) {
        return with("created", date.toString());
    }

    /** What they may be used for. */
    public ProvenanceSpec permittedUse(String use) {
        return with("permitted_use", use);
    }

    /** How they were picked. */
    public ProvenanceSpec sampling(String how) {
        return with("sampling", how);
    }

    /** What was left out. */
    public ProvenanceSpec exclusions(String what) {
        return with("exclusions", what);
    }

    /** What was removed from them. */
    public ProvenanceSpec redaction(String what) {
        return with("redaction", what);
    }

    /** How the answer keys were made. */
    public ProvenanceSpec labelling(String how) {
        return with("labelling", how);
    }

    /** Who may read them. */
    public ProvenanceSpec access(String who) {
        return with("access", who);
    }

    /** Whether they are made up. */
    public ProvenanceSpec synthetic(boolean madeUp) {
        return with("synthetic", madeUp);
    }

    /** Any word but {@code public} or {@code internal} keeps the cases' text out of reports. */
    public ProvenanceSpec sensitivity(String word) {
        return with("sensitivity", word);
    }

    /** The date after which the suite is not run. */
    public ProvenanceSpec retainUntil(LocalDate date) {
        return with("retain_until", date.toString());
    }
}
