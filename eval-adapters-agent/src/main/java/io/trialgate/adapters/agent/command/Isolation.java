package io.trialgate.adapters.agent.command;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.Options;

/** How far a program is kept from the rest of the machine, as the option {@code sandbox} says. */
enum Isolation {
    NONE,
    /** See {@link CoveredFiles}. */
    COVERED_FILES,
    /** See {@link Sandbox}. */
    SANDBOX;

    static Isolation read(Options options) {
        if (!options.has("sandbox")) {
            return COVERED_FILES;
        }
        boolean stated = options.flag("sandbox", false);
        // False is not the default, so the manifest has to show it.
        options.describe("sandbox", Value.of(stated));
        return stated ? SANDBOX : NONE;
    }

    /** A holdout gets the whole sandbox unless the eval says otherwise. */
    Isolation inRun(HiddenFiles hidden) {
        return this == COVERED_FILES && hidden.holdout() ? SANDBOX : this;
    }
}
