package io.trialgate.runtime.internal.load;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.Striped;
import io.trialgate.domain.Case;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.runtime.internal.call.RetryingCaller;
import java.util.concurrent.locks.Lock;

/** The states that references led to lately, so that a case's trials need its reference played only once. Thread-safe. */
public final class ReferenceStates {
    private static final int MAX_CHARACTERS = 8 << 20;

    private final Striped<Lock> locks = Striped.lazyWeakLock(1 << 16);
    private final Cache<Fingerprint, FinalState.Snapshot> states = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MAX_CHARACTERS)
            .weigher((Fingerprint key, FinalState.Snapshot state) ->
                    100 + state.value().toString().length())
            .softValues()
            .build();

    ReferenceStates() {}

    /** Returns the state after the case's reference. A failure to {@code play} it is not remembered. */
    public FinalState.Snapshot of(Case testCase, RetryingCaller.Request<FinalState.Snapshot> play)
            throws Failure, InterruptedException {
        Fingerprint key = Fingerprint.of(Value.object()
                .put("fixture", testCase.setup().fixture())
                .put("reference", testCase.reference())
                .build());
        Lock lock = locks.get(key);
        lock.lockInterruptibly();
        try {
            FinalState.Snapshot state = states.getIfPresent(key);
            if (state == null) {
                state = play.send();
                states.put(key, state);
            }
            return state;
        } finally {
            lock.unlock();
        }
    }
}
