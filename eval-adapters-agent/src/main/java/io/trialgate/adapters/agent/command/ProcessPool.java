package io.trialgate.adapters.agent.command;

import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The processes of a program that stays up. Each is leased for one session or one grade at a time, and is started only if none is idle. */
final class ProcessPool {
    private static final Duration TIME_TO_EXIT = Duration.ofSeconds(1);

    private final List<String> command;
    private final Path folder;
    private final Launcher launcher;
    private final Deque<KeepAliveProcess> idle = new ArrayDeque<>();
    private int leases;
    private boolean ended;

    /** What the holder of a lease does with its process. */
    @FunctionalInterface
    interface Exchange<T> {
        T with(KeepAliveProcess process) throws Failure, InterruptedException;
    }

    ProcessPool(List<String> command, Path folder, Launcher launcher) {
        this.command = command;
        this.folder = folder;
        this.launcher = launcher;
    }

    /** The lease takes a process when it is first used, and gives it back when it is closed. */
    Lease lease(Attempt attempt) {
        return new Lease(attempt);
    }

    /** Closes the input of idle processes, and gives them and the sessions that are being stopped a moment to end. */
    void end() {
        long deadline = System.nanoTime() + TIME_TO_EXIT.toNanos();
        List<KeepAliveProcess> left;
        synchronized (this) {
            ended = true;
            left = List.copyOf(idle);
            idle.clear();
        }
        left.forEach(KeepAliveProcess::closeInput);
        while (System.nanoTime() < deadline && (isLeased() || left.stream().anyMatch(KeepAliveProcess::isUsable))) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(2));
        }
        left.forEach(KeepAliveProcess::close);
    }

    private synchronized boolean isLeased() {
        return leases > 0;
    }

    private synchronized void countLeases(int more) {
        leases += more;
    }

    private synchronized @Nullable KeepAliveProcess takeIdle() {
        return idle.poll();
    }

    private synchronized boolean keep(KeepAliveProcess process) {
        return !ended && process.isUsable() && idle.offerFirst(process);
    }

    /** One attempt's hold on a process. */
    final class Lease implements AutoCloseable {
        private final Attempt attempt;
        private boolean reusable;
        private @Nullable KeepAliveProcess process;

        Lease(Attempt attempt) {
            this.attempt = attempt;
        }

        /** An idle process that turns out to have ended before it read its task is replaced. */
        <T> T use(Exchange<T> exchange) throws Failure, InterruptedException {
            if (process != null) {
                return exchange.with(process);
            }
            // A sandbox is made with one attempt's folder, and must never hold another's.
            reusable = attempt.workdir().filter(launcher::mounts).isEmpty();
            for (KeepAliveProcess used = nextIdle(); used != null; used = nextIdle()) {
                hold(used);
                try {
                    return exchange.with(used);
                } catch (Failure failure) {
                    if (!used.endedBeforeItsTask()) {
                        throw failure;
                    }
                    close();
                }
            }
            KeepAliveProcess started = start();
            hold(started);
            return exchange.with(started);
        }

        private KeepAliveProcess start() throws Failure {
            AttachmentFiles files = new AttachmentFiles();
            try {
                return KeepAliveProcess.start(
                        launcher.showing(files).launch(command, folder, attempt.workdir()), files);
            } catch (Failure e) {
                files.close();
                throw e;
            }
        }

        private @Nullable KeepAliveProcess nextIdle() {
            return reusable ? takeIdle() : null;
        }

        private void hold(KeepAliveProcess taken) {
            process = taken;
            countLeases(1);
            taken.beginSession();
        }

        @Override
        public void close() {
            if (process != null) {
                process.network().dismiss();
                process.files().clear();
                if (!reusable || !keep(process)) {
                    process.close();
                }
                process = null;
                countLeases(-1);
            }
        }
    }
}
