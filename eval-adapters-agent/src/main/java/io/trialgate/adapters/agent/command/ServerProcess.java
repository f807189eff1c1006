package io.trialgate.adapters.agent.command;

import io.trialgate.ports.Failure;
import io.trialgate.support.io.MemoryClaim;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A running {@link ServerProgram}. Once it exits, is closed or the JVM stops, none of its processes is left. Thread-safe. */
public final class ServerProcess implements AutoCloseable {
    /** A trial that is being stopped gets a moment to ask the server what it changed. */
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(2);

    private static final Duration TIME_TO_EXIT = Duration.ofMillis(500);

    private final ProgramRun run;
    private final Process process;
    private final LogTail errors;
    private final Thread errorReader;

    ServerProcess(Launch launch) throws Failure, IOException, InterruptedException {
        run = new ProgramRun(launch, TIME_TO_STOP);
        try {
            process = run.start();
        } catch (IOException e) {
            run.close();
            throw e;
        }
        errors = new LogTail(process.getErrorStream());
        errorReader = new Thread(errors::follow, "trialgate-server-errors");
        errorReader.setDaemon(true);
        errorReader.start();
        // A child that was left behind would hold the output open, and hide that the server is gone.
        var unused = process.onExit().thenRun(run::kill);
    }

    public OutputStream input() {
        return process.getOutputStream();
    }

    /** Passes on each line that it prints, until there are no more. Returns why there are none. */
    public String readLines(Consumer<byte[]> reader) {
        return OutputLines.read(process.getInputStream(), MemoryClaim::current, reader)
                ? describeEnd()
                : "printed a line longer than the limit of " + (ProcessStreams.MAX_OUTPUT_SIZE >> 20) + " MB";
    }

    /** A phrase that completes "the MCP server …". */
    public String describeEnd() {

        try {
            if (process.waitFor(TIME_TO_EXIT.toMillis(), TimeUnit.MILLISECONDS)) {
                errorReader.join(TIME_TO_EXIT.toMillis());
                return "stopped: " + new ProgramResult(process.exitValue(), "", errors.text()).describe();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return "closed its standard input or output";
    }

    @Override
    public void close() {
        run.close();
    }
}
