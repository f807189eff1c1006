package io.trialgate.testkit.contract;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** What the contracts share. */
final class Checks {
    static final int THREADS = 8;

    /** Text that careless quoting, escaping or encoding would change. */
    static final String AWKWARD = "a \"quote\", a \\ and {{braces}};\n<b>é</b> & 日本語 😀";

    private static final Duration MAX_LENGTH = Duration.ofMinutes(2);

    /** The work of one thread. */
    interface Job<T> {
        T run(int thread) throws Exception;
    }

    private Checks() {}

    /** A test that fails, and does not hang, if the adapter never returns. */
    static DynamicNode contractTest(String name, Executable check) {
        return DynamicTest.dynamicTest(name, () -> assertTimeoutPreemptively(MAX_LENGTH, check));
    }

    /** Starts a job on several threads at the same moment, and returns each one's result. */
    static <T> List<T> runConcurrently(Job<T> job) throws InterruptedException {
        CyclicBarrier start = new CyclicBarrier(THREADS);
        List<Callable<T>> calls = IntStream.range(0, THREADS)
                .<Callable<T>>mapToObj(thread -> () -> {
                    start.await();
                    return job.run(thread);
                })
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(
                THREADS, new ThreadFactoryBuilder().setDaemon(true).build());
        try {
            List<T> results = new ArrayList<>();
            for (Future<T> call : threads.invokeAll(calls)) {
                results.add(call.get());
            }
            return results;
        } catch (ExecutionException e) {
            throw new AssertionError("with several threads at once: " + e.getCause(), e);
        } finally {
            threads.shutdownNow();
        }
    }

    static void inFolder(ThrowingConsumer<Path> check) throws Throwable {
        Path folder = Files.createTempDirectory("trialgate-contract");
        try {
            check.accept(folder);
        } finally {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
