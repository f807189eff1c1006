package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import io.trialgate.runtime.internal.call.CallPolicy;
import io.trialgate.runtime.internal.call.RateLimiter;
import io.trialgate.runtime.internal.call.RequestAlarm;
import io.trialgate.runtime.internal.call.RetryingCaller;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.support.bulk.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;

/** What a live target says of its own build. */
public final class ReportedIdentity {
    public static final String KEY = "reported_identity";

    private ReportedIdentity() {}

    /** As a manifest holds it; missing if it has none. */
    public static Value in(Manifest manifest) {
        return manifest.target().get(KEY);
    }

    /** Asks the target now; missing if it has no way to. */
    public static Value ask(LoadedEval eval) {
        Target target = eval.target().callable();
        if (target == null || !target.statesIdentity()) {
            return Value.MISSING;
        }
        try {
            return eval.redactor()
                    .clean(new RetryingCaller(CallPolicy.QUESTION, 1, new RateLimiter(0))
                            .call(new RequestAlarm(), target::identity));
        } catch (Failure failure) {
            String why = "the target's identity could not be read: "
                    + eval.redactor().clean(failure.getMessage());
            throw new UncheckedIOException(why, new IOException(why));
        } catch (InterruptedException e) {
            throw Threads.cancelled();
        }
    }
}
