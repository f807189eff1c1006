package io.trialgate.domain;

import io.trialgate.domain.value.Fingerprint;
import java.util.List;

/**
 * What results need to know of a case, with none of its text.
 *
 * @param content the fingerprint of its input, answer key, context and own graders, which a baseline must share
 * @param cluster what it shares with its relatives, which bounds count as one observation
 * @param critical true also for every case of a critical suite
 * @param restricted whether its text is kept out of reports; true for any protection
 */
public record CaseLabel(
        String id,
        Fingerprint content,
        Fingerprint cluster,
        List<String> tags,
        boolean critical,
        boolean restricted,
        Protection protection) {
    /** What a run does about a case because of what is known of it from elsewhere. */
    public enum Protection {
        NONE,
        /** It is a holdout's case in another kind of suite, and its text is withheld like a holdout's. */
        HOLDOUT,
        /** It was purged before. It is run and graded, and its text is not stored again. */
        PURGED,
        /** Its suite is past its {@code retain_until}. It is not run, and its text is not stored. */
        EXPIRED
    }

    /** The label of a case whose only relatives are its copies. */
    public CaseLabel(String id, Fingerprint content, List<String> tags, boolean critical, boolean restricted) {
        this(id, content, content, tags, critical, restricted, Protection.NONE);
    }

    public CaseLabel {
        tags = List.copyOf(tags);
        restricted |= protection != Protection.NONE;
    }

    /** False if its text must not be stored, whatever its suite keeps. */
    public boolean keepsText() {
        return protection != Protection.PURGED && !isExpired();
    }

    public boolean isExpired() {
        return protection == Protection.EXPIRED;
    }
}
