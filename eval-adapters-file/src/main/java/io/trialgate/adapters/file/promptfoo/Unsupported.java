package io.trialgate.adapters.file.promptfoo;

import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Problem;
import java.math.BigDecimal;

/** A part of the configuration has no equivalent, or cannot be read. The rest is still converted. */
final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Problem problem;

    Unsupported(Spec part, String message) {
        this(new Problem(part.location(), message));
    }

    Unsupported(Problem problem) {
        super(problem.message(), null, false, false);
        this.problem = problem;
    }

    Problem problem() {
        return problem;
    }

    /** The number that a key holds, also as text. */
    static BigDecimal unlessNumber(Spec part, String key) {
        String text = part.get(key).value().text().strip();
        if (!text.matches("-?(\\d{1,15}(\\.\\d{0,30})?|\\.\\d{1,30})")) {
            throw new Unsupported(part.get(key), "'" + key + "' needs a number");
        }
        return new BigDecimal(text);
    }
}
