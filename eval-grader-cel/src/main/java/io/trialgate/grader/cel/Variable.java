package io.trialgate.grader.cel;

import io.trialgate.domain.CasePart;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.TrialView;
import java.util.List;

/**
 * A part of the trial that an expression names.
 *
 * @param asJson whether the expression goes on into it, so that text is to be read as JSON
 */
record Variable(String part, boolean asJson) {

    /** The variable's name inside the compiled expression. One part can be used both as text and as JSON. */
    String name() {
        return asJson ? "@" + part : part;
    }

    /** True if the eval's author supplies this part, and not the target. */
    boolean isOfTheCase() {
        return CasePart.at(Pointer.ROOT.child(part)).isPresent();
    }

    Value read(TrialView trial) throws Failure {
        Value value = switch (part) {
            case "output" -> trial.actual();
            case "expected" -> trial.expected();
            default -> trial.at(new Pointer(List.of(part)));
        };
        if (value.isAbsent()) {
            if (asJson && part.equals("metadata")) {
                return Value.object().build();
            }
            throw classify("expected a value at /" + part + ", found none");
        }
        try {
            value = asJson ? trial.json(value) : value;
        } catch (Failure notJson) {
            throw classify("at /" + part + ": " + notJson.getMessage());
        }
        if (part.equals("expected") && !trial.isKeyALiteral() && value.isEmptyContainer()) {
            throw classify("the answer key is empty");
        }
        return value;
    }

    private Failure classify(String message) {
        return isOfTheCase() ? Failure.grader(message) : Failure.unreadable(message);
    }
}
