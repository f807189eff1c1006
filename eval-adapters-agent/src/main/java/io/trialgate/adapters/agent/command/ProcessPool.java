package io.trialgate.adapters.agent.command;

import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.adapters.agent.TurnRequest;
import io.trialgate.adapters.agent.mcp.ToolServer;
import io.trialgate.domain.Response;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The processes of a program that stays up. Each serves one session at a time, and is started only if none is idle. */
final class ProcessPool implements ProgramSessions {
    private static final Duration TIME_TO_EXIT = Duration.ofSeconds(1);

    private final Program program;
    private final ReplyMapping mapping;
    private final Launcher launcher;
    private final Deque<KeptProcess> idle = new ArrayDeque<>();
    private int leases;
    private boolean ended;

    ProcessPool(Program program, ReplyMapping mapping, Launcher launcher) {
        this.program = program;
        this.mapping = mapping.withOutputKey();
        this.launcher = launcher;
    }

    @Override
    public Target.Session open(Attempt attempt) throws Failure {
        return new ToolServer(attempt, new Lease(attempt));
    }

    /** Closes the input of idle processes, and gives them and the sessions that are being stopped a moment to end. */
    @Override
    public void end() {
        long deadline = System.nanoTime() + TIME_TO_EXIT.toNanos();
        List<KeptProcess> left;
        synchronized (this) {
            ended = true;
            left = List.copyOf(idle);
            idle.clear();
        }
        left.forEach(KeptProcess::closeInput);
        while (System.nanoTime() < deadline && (isLeased() || left.stream().anyMatch(KeptProcess::isUsable))) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(2));
        }
        left.forEach(KeptProcess::close);
    }

    private synchronized boolean isLeased() {
        return leases > 0;
    }

    private synchronized void countLeases(int more) {
        leases += more;
    }

    private synchronized @Nullable KeptProcess takeIdle() {
        return idle.poll();
    }

    private synchronized boolean keep(KeptProcess process) {
        return !ended && process.isUsable() && idle.offerFirst(process);
    }

    /** One session's hold on a process. */
    private final class Lease implements ToolServer.Action {
        private final Attempt attempt;
        private boolean reusable;
        private @Nullable KeptProcess process;

        Lease(Attempt attempt) {
            this.attempt = attempt;
        }

        @Override
        public Response reply(TurnRequest request) throws Failure, InterruptedException {
            if (process != null) {
                return ask(process, request);
            }
            // A sandbox is made with one attempt's folder, and must never hold another's.
            reusable = attempt.workdir().filter(launcher::mounts).isEmpty();
            for (KeptProcess used = nextIdle(); used != null; used = nextIdle()) {
                hold(used);
                try {
                    return ask(used, request);
                } catch (Failure failure) {
                    if (!used.endedBeforeItsTask()) {
                        throw failure;
                    }
                    close();
                }
            }
            KeptProcess started = start();
            hold(started);
            return ask(started, request);
        }

        private KeptProcess start() throws Failure {
            AttachmentFiles files = new AttachmentFiles();
            try {
                return KeptProcess.start(
                        launcher.showing(files).launch(program.command(), program.folder(), attempt.workdir()), files);
            } catch (Failure e) {
                files.close();
                throw e;
            }
        }

        private @Nullable KeptProcess nextIdle() {
            return reusable ? takeIdle() : null;
        }

        private void hold(KeptProcess taken) {
            process = taken;
            countLeases(1);
            taken.beginSession();
        }

        private Response ask(KeptProcess held, TurnRequest request) throws Failure, InterruptedException {
            PendingTask task = new PendingTask(held.network().admit(held.files().add(request), attempt), mapping);
            return task.response(held.ask(task, attempt));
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
