package io.trialgate.adapters.agent.command;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.adapters.agent.network.Network;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.support.io.MemoryClaim;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One process of a program that stays up. It is given one task at a time, and one that it does not answer ends it. */
final class KeepAliveProcess implements AutoCloseable {
    private static final Duration TIME_TO_DRAIN = Duration.ofSeconds(1);
    private static final long PAUSE_WHILE_STARTING_MILLIS = 2;
    private static final ThreadFactory THREADS = new ThreadFactoryBuilder()
            .setNameFormat("trialgate-program")
            .setDaemon(true)
            .build();

    private final long startedNanos;
    private final ProgramRun run;
    private final Network network;
    private final AttachmentFiles files;
    private final Process process;

    /** The thread that started the process, and writes to it, since it may read late or never. */
    private final ExecutorService writer;

    private final Thread reader = THREADS.newThread(this::readLines);
    private final InputPipe input;
    private final LogTail errors;
    private volatile @Nullable PendingTask task;
    private volatile MemoryClaim claim = MemoryClaim.current();
    private volatile boolean lineTooLong;
    private boolean busy;
    private boolean starting = true;
    private boolean newSession;
    private boolean endedBeforeItsTask;

    private KeepAliveProcess(
            long startedNanos,
            ProgramRun run,
            Network network,
            AttachmentFiles files,
            Process process,
            ExecutorService writer) {
        this.startedNanos = startedNanos;
        this.run = run;
        this.network = network;
        this.files = files;
        this.process = process;
        this.writer = writer;
        input = new InputPipe(process);
        errors = new LogTail(process.getErrorStream());
    }

    static KeepAliveProcess start(Launch launch, AttachmentFiles files) throws Failure {
        long now = System.nanoTime();
        ProgramRun run = new ProgramRun(launch);
        ExecutorService writer = Executors.newSingleThreadExecutor(THREADS);
        try {
            Process process = requireNonNull(Uninterruptibles.getUninterruptibly(writer.submit(run::start)));
            KeepAliveProcess kept = new KeepAliveProcess(now, run, launch.network(), files, process, writer);
            kept.reader.start();
            return kept;
        } catch (ExecutionException e) {
            run.close();
            writer.shutdown();
            throw e.getCause() instanceof Failure failure
                    ? failure
                    : ProgramRun.notRun(requireNonNullElse(e.getCause(), e));
        }
    }

    Network network() {
        return network;
    }

    AttachmentFiles files() {
        return files;
    }

    /** True if it can be given another task. */
    boolean isUsable() {
        return !busy && !lineTooLong && process.isAlive();
    }

    /** True if the last task failed because the process had ended without reading it. */
    boolean endedBeforeItsTask() {
        return endedBeforeItsTask;
    }

    /** Keeps what earlier sessions logged, which may quote a holdout, out of this one's errors. */
    void beginSession() {
        newSession = !starting;
    }

    String ask(PendingTask next, Attempt attempt) throws Failure, InterruptedException {
        boolean wasUsable = isUsable();
        busy = true;
        try {
            if (newSession) {
                errors.clear();
                newSession = false;
            }
            attempt.explainTimeout(() -> next.hint() + logged());
            byte[] line = next.line();
            claim = MemoryClaim.current();
            task = next;
            Future<?> written = writer.submit(() -> write(line));
            Optional<String> answer = await(next, line.length, attempt);
            if (answer.isPresent()) {
                busy = false;
                return answer.get();
            }
            endedBeforeItsTask = !wasUsable || !succeeds(written) || input.holds(line.length);
            throw failure(next);
        } catch (IOException e) {
            throw ProgramRun.notRun(e);
        } finally {
            task = null;
        }
    }

    /** Empty if the process ended first. */
    private Optional<String> await(PendingTask next, int length, Attempt attempt)
            throws Failure, IOException, InterruptedException {
        long unreadUntil = startedNanos;
        long pause = 1;
        Optional<String> answer = next.await(pause);
        for (; answer.isEmpty() && !lineTooLong && process.isAlive(); answer = next.await(pause)) {
            next.requireInTime(this::logged);
            long now = System.nanoTime();
            boolean unread = starting && input.holds(length);
            unreadUntil = unread ? now : unreadUntil;
            pause = errors.read()
                    ? 0
                    : Math.min(2 * pause + 1, unread ? PAUSE_WHILE_STARTING_MILLIS : ProcessStreams.MAX_PAUSE_MILLIS);
        }
        if (starting) {
            // A program cannot have worked on a task that it had not read.
            attempt.reportStartUp(Duration.ofNanos(unreadUntil - startedNanos));
            starting = false;
        }
        if (answer.isPresent()) {
            return answer;
        }
        // It may have answered just before it ended.
        run.kill();
        reader.join(TIME_TO_DRAIN.toMillis());
        return next.await(0);
    }

    private Failure failure(PendingTask unanswered) throws Failure, IOException, InterruptedException {
        int code = process.waitFor();
        errors.read();
        if (lineTooLong) {
            return Failure.target("the program printed a line of more than the limit of "
                    + (ProcessStreams.MAX_OUTPUT_SIZE >> 20) + " MB" + logged());
        }
        return code == 0
                ? Failure.target("the program ended with exit code 0, but " + unanswered.hint() + logged())
                : run.unlessStopped(new ProgramResult(code, "", errors.text())).toFailure();
    }

    private String logged() {
        String text = errors.text();
        return text.isEmpty() ? "" : "; standard error ends: " + text;
    }

    private Void write(byte[] line) throws IOException {
        process.getOutputStream().write(line);
        process.getOutputStream().flush();
        return null;
    }

    private static boolean succeeds(Future<?> written) throws InterruptedException {
        try {
            written.get(TIME_TO_DRAIN.toMillis(), TimeUnit.MILLISECONDS);
            return true;
        } catch (ExecutionException | TimeoutException neverTaken) {
            return false;
        }
    }

    private void readLines() {
        lineTooLong = !OutputLines.read(process.getInputStream(), () -> claim, this::offer);
    }

    private void offer(byte[] line) {
        PendingTask current = task;
        if (current != null) {
            current.offer(line);
        }
    }

    /** Tells the program that no more tasks will come. */
    void closeInput() {
        var unused = writer.submit(() -> {
            process.getOutputStream().close();
            return null;
        });
    }

    @Override
    public void close() {
        run.close();
        input.close();
        files.close();
        writer.shutdown();
    }
}
