package io.trialgate.support.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class OutputBufferTest {
    private static final int LARGE = 10 * OutputBuffer.SMALL;

    private final BlockingQueue<Boolean> waits = new LinkedBlockingQueue<>();
    private final byte[] content = new byte[LARGE];

    @Test
    void anOutputThatFindsNoRoomIsReadWholeOnceTheOneBeforeItIsStored() throws Exception {
        new Random(1).nextBytes(content);
        MemoryPool pool = new MemoryPool(LARGE * 3L / 2, Duration.ofDays(1));
        MemoryClaim first = new MemoryClaim(pool, waits::add);
        assertThat(read(pool, first)).isEqualTo(content);
        assertThat(waits).isEmpty();

        FutureTask<byte[]> second = new FutureTask<>(() -> read(pool, new MemoryClaim(pool, waits::add)));
        new Thread(second).start();
        assertThat(waits.take()).isTrue();
        assertThat(read(pool, first))
                .as("a claim that has memory never waits for more")
                .isEqualTo(content);
        assertThat(second).isNotDone();
        first.close();

        assertThat(second.get()).isEqualTo(content);
        assertThat(waits).containsExactly(false);
    }

    @Test
    void aWaiterGoesOnIfNoRoomIsEverMade() throws InterruptedException {
        MemoryPool pool = new MemoryPool(LARGE, Duration.ofMillis(1));
        pool.force(LARGE);
        assertThat(read(pool, new MemoryClaim(pool, waits::add))).hasSize(LARGE);
    }

    private byte[] read(MemoryPool pool, MemoryClaim claim) throws InterruptedException {
        try (OutputBuffer buffer = new OutputBuffer(pool)) {
            for (int at = 0; at < LARGE; at += 1024) {
                buffer.write(content, at, 1024);
            }
            return buffer.take(claim);
        }
    }
}
