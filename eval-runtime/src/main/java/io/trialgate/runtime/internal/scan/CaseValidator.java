package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseSetup;
import io.trialgate.domain.SuiteGovernance;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseSource;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.trial.ReferenceTrial;
import io.trialgate.runtime.internal.trial.TrialContext;

/** Reports why a case of one batch cannot be run. For one thread. */
final class CaseValidator {
    private final CaseScan.Setup setup;
    private final TrialContext context;
    private final LoadedEval eval;
    private final LoadedSuite suite;
    private boolean lackOfGraderReported;

    CaseValidator(CaseScan.Setup setup, TrialContext context, LoadedSuite suite) {
        this.setup = setup;
        this.context = context;
        this.eval = setup.eval();
        this.suite = suite;
    }

    /** @param isProtected true if no message may quote the case */
    boolean isValid(CaseSource.Entry entry, CaseGraders graders, boolean isProtected) throws InterruptedException {
        CaseSetup caseSetup = entry.testCase().setup();
        if (!graders.anyRequired() && setup.origin().decides()) {
            // The cause is usually the suite's, and a line for each case would crowd out other problems.
            if (!lackOfGraderReported) {
                refuse(
                        entry,
                        "has no required grader, so nothing could fail it; add 'graders' to suite '" + suite.name()
                                + "'");
            }
            lackOfGraderReported = true;
            return false;
        }
        try {
            setup.origin().check(suite, entry);
            graders.check(entry.testCase());
            if (!entry.testCase().task().attachments().isEmpty()) {
                graders.requireAttachmentsAccepted();
            }
            if (!entry.testCase().script().isEmpty()) {
                ConversationChecks.requireKeyIsChecked(entry.testCase(), graders);
            }
            if (!caseSetup.permissions().areUnlimited()) {
                eval.loadedTools()
                        .checks()
                        .checkObservable(caseSetup.permissions(), entry.location(), setup.problems());
            }
            validateAndHashFixture(entry.testCase());
            eval.loadedTools().checks().checkOwnTools(suite, entry.testCase());
            eval.loadedTools().checks().requireStateFor(graders);
            if (graders.readsReference()) {
                ReferenceTrial.requirePlayable(eval.loadedTools(), entry.testCase(), graders);
            }
            return true;
        } catch (IllegalArgumentException e) {
            boolean withheld = isProtected || SuiteGovernance.restricts(suite.about(), entry.testCase());
            refuse(entry, "cannot be run: " + (withheld ? withoutQuotes(e) : e.getMessage()));
            return false;
        }
    }

    /** After its colon, a message that passes on a library's or the user's own exception may quote the case. */
    private static String withoutQuotes(IllegalArgumentException refusal) {
        String message = String.valueOf(refusal.getMessage());
        return refusal.getCause() == null
                ? message
                : message.replaceFirst("(?s): .*", "; the detail is withheld, like the case's text");
    }

    private void refuse(CaseSource.Entry entry, String why) {
        setup.problems()
                .add(entry.location(), "case " + Words.quote(entry.testCase().id()) + " " + why);
    }

    Value validateAndHashFixture(Case testCase) {
        return context.forFixtureOf(testCase)
                .get(() -> eval.loadedTools().checks().validateAndHashFixture(testCase.setup()));
    }
}
