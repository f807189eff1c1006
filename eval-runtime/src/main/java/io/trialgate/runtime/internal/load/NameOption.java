package io.trialgate.runtime.internal.load;

import io.trialgate.ports.Options;

/** Reads the name of an eval or a suite. */
final class NameOption {
    private static final int MAX_LENGTH = 200;

    private NameOption() {}

    /** Returns an empty name after reporting a bad one, so that the other keys are still checked. */
    static String read(Options options, String owner) {
        String name = options.optionalText("name").orElse("");
        if (name.isBlank() || name.length() > MAX_LENGTH || name.chars().anyMatch(Character::isISOControl)) {
            options.problem("name", owner + " needs a 'name': one line of up to " + MAX_LENGTH + " characters");
        }
        return name;
    }
}
