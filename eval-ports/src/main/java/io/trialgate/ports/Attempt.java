package io.trialgate.ports;

import java.time.Duration;

/** What the runtime offers a target for the length of one attempt. */
public interface Attempt {
    /** How long until the trial's time limit, when the target's thread is interrupted. */
    Duration timeLeft();
}
