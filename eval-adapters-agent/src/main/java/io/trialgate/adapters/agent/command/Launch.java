package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.network.Network;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A process that is ready to be started, once.
 *
 * @param limit null where the caller is interrupted when its time is up
 * @param network closed when the process has ended
 */
record Launch(
        ProcessBuilder builder,
        boolean ownSession,
        @Nullable Duration limit,
        Network network) {
    Launch(ProcessBuilder builder, boolean ownSession) {
        this(builder, ownSession, null, Network.OPEN);
    }

    Launch withLimit(Duration time) {
        return new Launch(builder, ownSession, time, network);
    }

    Launch withNetwork(Network own) {
        return new Launch(builder, ownSession, limit, own);
    }
}
