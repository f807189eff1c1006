package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CostLimit;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Response;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.invariant.Canaries;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Model;
import io.trialgate.runtime.internal.call.Redactor;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.store.ReplyCache;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A trial that is still unresolved.
 *
 * @param earlier its latest row
 * @param evidence what its earlier attempts left, or what was recorded for it
 */
public record PendingTrial(
        LoadedSuite suite,
        int batch,
        CaseLabel label,
        Case testCase,
        CaseGraders caseGraders,
        Trial earlier,
        Evidence evidence) {
    public static final int LONGEST_FAULT = 2000;

    /** The note that a secret was removed from the response. */
    static final String REDACTED = "redacted";

    /** The same trial, with a later row. */
    public PendingTrial after(Trial row, Evidence left) {
        return new PendingTrial(suite, batch, label, testCase, caseGraders, row, left);
    }

    /** The same trial, where attempts have vanished with their workers. They count as retries. */
    public PendingTrial afterLosing(int attempts) {
        Effort was = earlier.effort();
        Effort effort =
                new Effort(was.latencyMillis(), was.retries() + attempts, was.timedOut(), was.target(), was.tools());
        List<String> faults = Stream.concat(
                        evidence.faults().stream(),
                        Stream.of(Words.count(attempts, "attempt") + " ended with the loss of a worker"))
                .toList();
        return after(
                new Trial(
                        earlier.number(),
                        earlier.status(),
                        earlier.grades(),
                        earlier.violations(),
                        was.equals(Effort.NONE) && evidence.response() != null ? was : effort),
                new Evidence(evidence.response(), faults, evidence.notes()));
    }

    /** A critical case is always asked afresh, and the cache holds text. */
    boolean mayBeCached() {
        return !label.critical() && suite.keepsText();
    }

    ReplyCache.Key cacheKey(Value model, Model.Request request) {
        return new ReplyCache.Key(model, request, suite.name(), label.id(), earlier.number());
    }

    /** A server's message as it may be shown for the whole run: it can echo a case whose text is withheld. */
    String disclosed(String message) {
        return disclosure() == TrialRecord.Disclosure.SHOWN
                ? message
                : "the server refused a case whose text is withheld, so its words are too; check the key and the quota";
    }

    private TrialRecord.Disclosure disclosure() {
        return TrialRecord.Disclosure.of(suite.kind(), suite.keepsText(), label.restricted());
    }

    /** A trial's first row. */
    public record Row(Trial trial, Evidence evidence) {}

    /** A trial's new row. */
    public record Done(PendingTrial work, Trial trial, Evidence evidence) {
        public CostLimit.Charge charge() {
            boolean cached = evidence.notes().get(ModelLoop.CACHED).isTrue();
            return CostLimit.Charge.between(payable(work.earlier, cached), payable(trial, cached));
        }

        /** A cached answer is free, but judging it is not. */
        private static Spend payable(Trial trial, boolean cached) {
            return cached
                    ? trial.grades().stream().map(each -> each.grade().spend()).reduce(Spend.NONE, Spend::plus)
                    : trial.spend();
        }

        public TrialRecord toRecord() {
            LoadedSuite suite = work.suite;
            TrialRecord.Disclosure disclosure = trial.sawCanary() ? TrialRecord.Disclosure.CANARY : work.disclosure();
            return disclosure == TrialRecord.Disclosure.SHOWN
                    ? new TrialRecord(suite.name(), work.label, trial, disclosure, work.testCase, evidence)
                    : new TrialRecord(suite.name(), work.label, trial.withoutText(), disclosure, null, Evidence.NONE);
        }

        public Done inspectedFor(Canaries canaries) {
            return canaries.all().isEmpty()
                    ? this
                    : new Done(work, canaries.inspect(work.testCase, trial, evidence), evidence);
        }

        /** Fit to be stored. Secrets go only now, so that graders have seen what the target really said. */
        public Done without(Redactor redactor) {
            List<String> faults = evidence.faults().stream()
                    .map(fault -> redactor.clean(Words.shorten(fault, LONGEST_FAULT)))
                    .toList();
            Response said = evidence.response();
            Response response = said == null ? null : said.mapValues(redactor::clean);
            Value notes = Objects.equals(said, response)
                    ? evidence.notes()
                    : evidence.notes().toBuilder().put(REDACTED, true).build();
            return new Done(
                    work,
                    trial.withGrades(each -> each.grade()
                                    .withReason(redactor.clean(each.grade().reason())))
                            .withDetails(i ->
                                    redactor.clean(trial.violations().get(i).detail())),
                    new Evidence(response, faults, redactor.clean(notes)));
        }
    }
}
