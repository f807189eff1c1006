package io.trialgate.web;

import io.trialgate.domain.value.Words;

/** An address names something that the store does not have. */
final class NotFoundException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotFoundException(String message) {
        super(message);
    }

    static NotFoundException ofRun(String id) {
        return new NotFoundException("the store has no run " + Words.quote(id));
    }
}
