package io.trialgate.runtime.internal.query;

import io.trialgate.domain.Evidence;
import io.trialgate.domain.TrialRecord;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps a case's text out of a view of several runs, if one of them withholds it. */
public final class Withholding {

    private final Optional<TrialRecord.Disclosure> cause;

    /** Takes the case's trials in all the runs. */
    public Withholding(Stream<TrialRecord> trials) {
        this.cause = trials.map(TrialRecord::disclosure)
                .filter(TrialRecord.Disclosure::isAboutTheCase)
                // EXPIRED would also say that the other runs did not run the case.
                .map(found -> found == TrialRecord.Disclosure.EXPIRED ? TrialRecord.Disclosure.PURGED : found)
                .findFirst();
    }

    public List<TrialRecord> applyTo(List<TrialRecord> trials) {
        return trials.stream()
                .map(each -> cause.isEmpty() || each.disclosure() != TrialRecord.Disclosure.SHOWN
                        ? each
                        : new TrialRecord(
                                each.suite(),
                                each.label(),
                                each.trial().withoutText(),
                                cause.get(),
                                null,
                                Evidence.NONE))
                .toList();
    }
}
