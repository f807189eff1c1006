package io.trialgate.adapters.agent.command;

import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;

/** How one run's sessions are given to processes. Thread-safe. */
interface ProgramSessions {
    Target.Session open(Attempt attempt) throws Failure;

    /** See {@link Target#endRun}. */
    default void end() {}
}
