package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.CostLimit;
import io.trialgate.domain.internal.results.Slice;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Labour;
import io.trialgate.ports.Loading;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.ports.TrialExecutor.Job;
import io.trialgate.ports.TrialExecutorProvider;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The executor against a real server, with labour that is only counted. */
@Timeout(120)
class TemporalExecutorIT {
    private static TemporalServer server;
    private static TrialExecutor executor;

    @BeforeAll
    static void start() throws Exception {
        server = new TemporalServer();
        executor = Loading.defaults()
                .require(
                        Spec.type("temporal").with("location", server.uri()),
                        options -> options.provider(TrialExecutorProvider.class, "executor")
                                .create(options));
    }

    @AfterAll
    static void stop() {
        executor.close();
        server.close();
    }

    @Test
    void aHistoryHoldsOnePageHoweverManyTrialsThereAre() throws Exception {
        Job job = new Job("million", 1, "million", 4096, null);
        Counted labour = new Counted(2, 500);
        try (TrialExecutor.Serving unused = executor.serve(job.queue(), 32, labour)) {
            executor.submit(job);
            assertThat(await(job, TrialExecutor.Standing::ended).done()).isEqualTo(1_000_000);
            executor.submit(job);
            assertThat(executor.await(job, Duration.ZERO).ended()).isTrue();
        }
        assertThat(List.of(labour.worked.get(), labour.finished.get())).containsExactly(1000, 1);
        // Temporal warns at 10,240 events or 10 MB, and ends a workflow at five times that.
        assertThat(server.histories(job.id())).hasSize(2).allSatisfy(history -> {
            assertThat(history.getEventsCount()).isBetween(1500, 4000);
            assertThat(history.getSerializedSize()).isLessThan(1_000_000);
        });
    }

    @Test
    void troubleIsToldAndAJobIsCancelledWithNoWorkerLeft() throws Exception {
        Job job = new Job("trouble", 1, "trouble", 1, null);
        Labour failing = new Counted(1, 1) {
            @Override
            public Yield work(Job job, Slice slice, BooleanSupplier cancelled) {
                throw new IllegalStateException("declined", new IOException("private cause"));
            }
        };
        assertThat(executor.await(job, Duration.ZERO).ended()).isTrue();
        executor.submit(job);
        try (TrialExecutor.Serving unused = executor.serve(job.queue(), 1, failing)) {
            assertThat(await(job, standing -> standing.trouble() != null).trouble())
                    .isEqualTo("declined");
        }
        assertThat(await(job, standing -> String.valueOf(standing.trouble()).startsWith("no worker"))
                        .ended())
                .isFalse();
        executor.cancel(job);
        executor.cancel(job);
        assertThat(executor.await(job, Duration.ZERO).ended()).isTrue();
    }

    @Test
    void aFailureLeavesNoCauseOrStackInTheHistory() throws Exception {
        Job job = new Job("once", 1, "once", 1, null);
        AtomicBoolean first = new AtomicBoolean(true);
        Labour failingOnce = new Counted(1, 1) {
            @Override
            public void finish(Job job) {
                if (first.getAndSet(false)) {
                    throw new IllegalStateException("not now", new IOException("private cause"));
                }
            }
        };
        try (TrialExecutor.Serving unused = executor.serve(job.queue(), 1, failingOnce)) {
            executor.submit(job);
            await(job, TrialExecutor.Standing::ended);
        }
        assertThat(server.histories(job.id()).toString()).contains("not now").doesNotContain("private cause", ".java");
    }

    private static TrialExecutor.Standing await(Job job, Predicate<TrialExecutor.Standing> wanted)
            throws InterruptedException {
        TrialExecutor.Standing standing;
        do {
            standing = executor.await(job, Duration.ofMillis(400));
        } while (!wanted.test(standing));
        return standing;
    }

    /** Each slice stands for a thousand trials. */
    private static class Counted implements Labour {
        final AtomicInteger worked = new AtomicInteger();
        final AtomicInteger finished = new AtomicInteger();
        private final int pages;
        private final int slices;

        Counted(int pages, int slices) {
            this.pages = pages;
            this.slices = slices;
        }

        @Override
        public Page plan(Job job, Cursor cursor) {
            return new Page(
                    IntStream.range(0, slices)
                            .mapToObj(i -> new Slice(cursor.batch(), i * 1000, i * 1000 + 1000, false))
                            .toList(),
                    0,
                    cursor.batch() + 1 == pages ? null : new Cursor(cursor.batch() + 1, 0, false));
        }

        @Override
        public Yield work(Job job, Slice slice, BooleanSupplier cancelled) {
            worked.incrementAndGet();
            return new Yield(slice.to() - slice.from(), CostLimit.Charge.NONE, false);
        }

        @Override
        public void finish(Job job) {
            finished.incrementAndGet();
        }
    }
}
