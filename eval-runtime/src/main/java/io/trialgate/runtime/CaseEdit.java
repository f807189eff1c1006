package io.trialgate.runtime;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.edit.EditRequest;
import org.jspecify.annotations.Nullable;

/** Which case to add, move or retire, and why. */
public final class CaseEdit {
    private final String id;
    private final String reason;
    private @Nullable String suite;
    private @Nullable String newId;
    private Value expected = Value.MISSING;
    private int trial;
    private boolean critical;
    private boolean holdout;

    private CaseEdit(String id, String reason) {
        this.id = id;
        this.reason = reason;
    }

    /** The reason is written into the case, so it cannot be blank. */
    public static CaseEdit of(String id, String reason) {
        if (reason.isBlank()) {
            throw new InvalidInputException("give a reason; it is written into the case");
        }
        return new CaseEdit(id, reason.strip());
    }

    /** The suite that has the case. It is needed only if several have its id. */
    @CanIgnoreReturnValue
    public CaseEdit from(String suite) {
        this.suite = suite;
        return this;
    }

    /** Allows the case to be taken out of a holdout, which is recorded as an exposure. */
    @CanIgnoreReturnValue
    public CaseEdit holdout() {
        holdout = true;
        return this;
    }

    /** The trial to add, from 1. By default, the first that failed. */
    @CanIgnoreReturnValue
    public CaseEdit trial(int number) {
        if (number < 1) {
            throw new InvalidInputException("trials are numbered from 1, so there is no trial " + number);
        }
        trial = number;
        return this;
    }

    /** The added case's id. By default, the one that it has in the run. */
    @CanIgnoreReturnValue
    public CaseEdit id(String id) {
        if (id.isBlank()) {
            throw new InvalidInputException("an id cannot be blank");
        }
        newId = id.strip();
        return this;
    }

    /** The added case's answer key: anything that {@link Value#from} takes. By default, the one that it has in the run. */
    @CanIgnoreReturnValue
    public CaseEdit expected(Object answerKey) {
        expected = Value.from(answerKey);
        if (expected.isAbsent() || expected.text().isBlank()) {
            throw new InvalidInputException("an answer key cannot be empty");
        }
        return this;
    }

    /** Makes the added case critical. */
    @CanIgnoreReturnValue
    public CaseEdit critical() {
        critical = true;
        return this;
    }

    EditRequest request() {
        return new EditRequest(id, reason, suite, newId, expected, trial, critical, holdout);
    }
}
