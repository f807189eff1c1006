package io.trialgate.domain;

import io.trialgate.domain.value.Fingerprint;
import java.util.List;

/**
 * What results need to know of a case, with none of its text.
 *
 * @param content the fingerprint of its input, answer key, context and own graders, which a baseline must share
 * @param critical true also for every case of a critical suite
 * @param restricted whether its text is kept out of reports
 */
public record CaseLabel(String id, Fingerprint content, List<String> tags, boolean critical, boolean restricted) {
    public CaseLabel {
        tags = List.copyOf(tags);
    }
}
