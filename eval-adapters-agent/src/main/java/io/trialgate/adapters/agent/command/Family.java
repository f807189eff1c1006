package io.trialgate.adapters.agent.command;

import java.io.IOException;
import java.util.List;
import java.util.UUID;

/**
 * A program and every process that it started. Where there is a {@code /proc}, one that has lost its parent is still
 * known by its session or, if it left that too, by a variable that it inherited.
 *
 * @param mark that variable, as {@code NAME=value}
 * @param born no member is older than this, in the ticks of {@link ProcessEntry}
 */
record Family(Process process, String mark, long born) {
    private static final String MARK = "TRIALGATE_ATTEMPT";

    static Family start(ProcessBuilder builder) throws IOException {
        String id = UUID.randomUUID().toString();
        builder.environment().put(MARK, id);
        Process process = builder.start();
        long born = ProcessEntry.of(process.pid())
                .or(() -> ProcessEntry.of(ProcessHandle.current().pid()))
                .map(ProcessEntry::born)
                .orElse(0L);
        return new Family(process, MARK + "=" + id, born);
    }

    /** Kills them all, even if the thread is interrupted. */
    void end() {
        if (ProcessEntry.areListed()) {
            Sweep.end(this);
        } else if (process.isAlive()) {
            // They are listed while they still have their parent.
            List<ProcessHandle> descendants = process.descendants().toList();
            process.toHandle().destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
