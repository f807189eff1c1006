package io.trialgate.runtime.internal.check;

import io.trialgate.ports.Failure;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Model;
import io.trialgate.support.grading.GradingContext;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The way to the judges, which stops calling after a bad key or a lasting outage. Thread-safe. */
final class JudgeLine implements GradingContext {
    private static final int MOST_OUTAGES = 5;

    private final AtomicInteger outages = new AtomicInteger();
    private volatile @Nullable Failure down;

    @Override
    public Model.Reply ask(Judge judge, Model.Request request) throws Failure, InterruptedException {
        Failure earlier = down;
        if (earlier != null) {
            throw Failure.fatal("it is no longer asked, after: " + earlier.getMessage());
        }
        try {
            Model.Reply reply = judge.complete(request);
            outages.set(0);
            return reply;
        } catch (Failure failure) {
            if (failure.kind() == Failure.Kind.FATAL
                    || (failure.kind().isOutage() && outages.incrementAndGet() >= MOST_OUTAGES)) {
                down = failure;
            }
            throw failure;
        }
    }
}
