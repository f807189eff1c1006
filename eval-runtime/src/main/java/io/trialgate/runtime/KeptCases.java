package io.trialgate.runtime;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Attachments;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.records.ExposureRecorder;
import io.trialgate.store.CaseRows;
import io.trialgate.store.RunRecord;
import io.trialgate.store.StoredRun;
import io.trialgate.store.StoredSuiteCases;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** The cases of a run's suites, as they were then. By default, holdout and restricted cases are withheld. Immutable. */
public final class KeptCases {
    private final StoredRun run;
    private final ExposureRecorder exposureRecorder;
    private final boolean holdout;
    private final boolean restricted;

    KeptCases(StoredRun run, ExposureRecorder exposureRecorder, boolean holdout, boolean restricted) {
        this.exposureRecorder = exposureRecorder;
        this.run = run;
        this.holdout = holdout;
        this.restricted = restricted;
    }

    /** Gives holdouts too. The first reading of each is recorded as an exposure. */
    public KeptCases withHoldoutText() {
        return new KeptCases(run, exposureRecorder, true, restricted);
    }

    /** Gives restricted cases too. */
    public KeptCases withRestrictedText() {
        return new KeptCases(run, exposureRecorder, holdout, true);
    }

    /** The names of the suites that the run took whole, and that are not withheld. */
    public List<String> suites() {
        return run.record().suites().stream()
                .filter(suite -> new StoredSuiteCases(run, suite).wasRun() && !isWithheld(suite))
                .map(RunRecord.StoredSuite::name)
                .toList();
    }

    /**
     * A suite's cases, retired ones too, read from the store each time that they are iterated.
     *
     * @throws InvalidInputException if the suite is withheld, or any of its cases was purged or never stored
     */
    public Iterable<Case> of(String suite) {
        RunRecord.StoredSuite stored = run.record().suites().stream()
                .filter(each -> each.name().equals(suite))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(Words.unknown(
                        "suite",
                        suite,
                        run.record().suites().stream()
                                .map(RunRecord.StoredSuite::name)
                                .toList())));
        if (isWithheld(stored)) {
            throw new InvalidInputException(
                    "'" + suite + "' is a holdout suite, whose text is given only with --holdout");
        }
        StoredSuiteCases kept = new StoredSuiteCases(run, stored);
        kept.requireWhole();
        return () -> {
            exposureRecorder.reveal(run, stored);
            return (restricted ? kept.casesOfNoHoldout() : kept.unrestrictedCases()).iterator();
        };
    }

    /** Like {@link #write(Iterable, Writer)}, and copies the cases' attachments to where a file in this folder names them. */
    public static long write(Iterable<Case> cases, Writer out, Path folder) throws IOException {
        long count = 0;
        for (Case each : cases) {
            each.task()
                    .attachments()
                    .forEach(attachment -> Attachments.copy(attachment, folder.resolve(Attachments.FOLDER)));
            count += write(List.of(each), out);
        }
        return count;
    }

    /** Writes cases as a JSONL file that a suite reads with no {@code map}, and returns how many. Attachments are only named. */
    public static long write(Iterable<Case> cases, Writer out) throws IOException {
        long count = 0;
        for (Case each : cases) {
            out.write(Json.write(CaseRows.flat(each)));
            out.write('\n');
            count++;
        }
        return count;
    }

    private boolean isWithheld(RunRecord.StoredSuite suite) {
        return suite.plan().kind() == SuiteKind.HOLDOUT && !holdout;
    }
}
