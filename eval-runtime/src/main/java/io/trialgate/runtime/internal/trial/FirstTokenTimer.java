package io.trialgate.runtime.internal.trial;

import io.trialgate.ports.Model;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long a user waits for a model's first words in one turn, which may take several replies and tool calls. It goes by
 * the trial's clock, so failed requests and waits for a slot do not count. For one thread.
 */
final class FirstTokenTimer {
    private final TrialTimer timer;
    private final Duration began;
    private boolean streamed = true;
    private @Nullable Duration firstText;

    FirstTokenTimer(TrialTimer timer) {
        this.timer = timer;
        this.began = timer.elapsed();
    }

    /** Takes a reply, which was asked for at that time of the trial's clock. */
    void add(Duration asked, Model.Reply reply) {
        Duration firstToken = reply.firstToken();
        if (firstText == null) {
            streamed &= firstToken != null;
            firstText = firstToken == null || reply.text().isBlank() ? null : asked.plus(firstToken);
        }
    }

    /** The wait, which is the whole turn if it had no text. Null if a reply up to the first text was not streamed. */
    @Nullable
    Duration time() {
        return streamed ? (firstText == null ? timer.elapsed() : firstText).minus(began) : null;
    }
}
