package io.trialgate.adapters.agent.network;

import io.trialgate.adapters.agent.TurnRequest;
import io.trialgate.ports.Attempt;

/** The network as one process has it. */
public interface Network extends AutoCloseable {
    /** The machine's own. */
    Network OPEN = (request, attempt) -> request;

    /** Lets the process reach this attempt's tools, and returns the request with their address as the process sees it. */
    TurnRequest admit(TurnRequest request, Attempt attempt);

    /** Ends what {@link #admit} began. */
    default void dismiss() {}

    @Override
    default void close() {}
}
