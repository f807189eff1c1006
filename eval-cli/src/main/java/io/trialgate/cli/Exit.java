package io.trialgate.cli;

import io.trialgate.domain.gate.Decision;

/** The exit codes. */
final class Exit {
    static final int DONE = 0;
    static final int NO = 1;
    static final int REFUSED = 2;
    static final int INCONCLUSIVE = 3;
    static final int UNFINISHED = 4;

    private Exit() {}

    static int of(Decision decision) {
        return switch (decision) {
            case PASS, UNGATED -> DONE;
            case FAIL -> NO;
            case INCONCLUSIVE -> INCONCLUSIVE;
        };
    }
}
