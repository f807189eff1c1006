package io.trialgate.runtime.internal.call;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    @Test
    void oneBurstOfRateLimitsCutsTheLimitOnceAndSuccessRestoresIt() throws Exception {
        Throttle throttle = new Throttle(10, new RateLimiter(0));
        List<Long> burst = fill(throttle);
        assertThat(burst).hasSize(10);
        burst.forEach(ticket -> throttle.leave(ticket, true));
        List<Long> fewer = fill(throttle);
        assertThat(fewer).hasSize(6);
        fewer.forEach(ticket -> throttle.leave(ticket, false));
        for (int i = 0; i < 100; i++) {
            throttle.leave(throttle.enter(), false);
        }
        assertThat(fill(throttle)).hasSize(10);
    }

    @Test
    void aRateLimitHoldsTheNextRequestBack() throws Exception {
        assertThat(fill(new Throttle(10, new RateLimiter(1)))).hasSize(1);
    }

    @Test
    void waitsDoubleAndRetryAfterIsObeyed() {
        assertThat(IntStream.range(0, 6)
                        .mapToObj(retries ->
                                RetryingCaller.pause(retries, Duration.ZERO, 0).toMillis()))
                .containsExactly(500L, 1000L, 2000L, 4000L, 8000L, 8000L);
        assertThat(RetryingCaller.pause(0, Duration.ofSeconds(4), 1)).isEqualTo(Duration.ofSeconds(5));
        assertThat(RetryingCaller.pause(0, Duration.ofMinutes(3), 0)).isEqualTo(Duration.ofMinutes(3));
    }

    /** Takes slots until it would have to wait. */
    private static List<Long> fill(Throttle throttle) throws InterruptedException {
        List<Long> tickets = new CopyOnWriteArrayList<>();
        Thread taker = new Thread(() -> {
            try {
                while (tickets.size() < 100) {
                    tickets.add(throttle.enter());
                }
            } catch (InterruptedException expected) {
                // It is interrupted once it waits.
            }
        });
        taker.start();
        while (taker.getState() == Thread.State.RUNNABLE || taker.getState() == Thread.State.BLOCKED) {
            Thread.onSpinWait();
        }
        taker.interrupt();
        taker.join();
        return tickets;
    }
}
