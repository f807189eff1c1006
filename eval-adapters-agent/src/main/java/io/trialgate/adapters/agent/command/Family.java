package io.trialgate.adapters.agent.command;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * A program and every process that it started. Where there is a {@code /proc}, one that has lost its parent is still
 * known by its session or, if it left that too, by a variable that it inherited.
 *
 * @param mark that variable, as {@code NAME=value}
 * @param born no member is older than this, in the ticks of {@link ProcessEntry}
 * @param watcher ends them if the JVM is killed
 */
record Family(Process process, String mark, long born, Optional<Process> watcher) {
    private static final String MARK = "TRIALGATE_ATTEMPT";

    /** Its input ends only when the JVM is gone. It is given the program's process group, and the mark. */
    private static final String WATCH = """
            read -r _
            kill -s KILL -- "-$1"
            for file in $(grep -lF "$2" /proc/[0-9]*/environ); do file=${file#/proc/}; kill -s KILL "${file%/*}"; done
            """;

    static Family start(Launch launch) throws IOException {
        ProcessBuilder builder = launch.builder();
        String id = UUID.randomUUID().toString();
        builder.environment().put(MARK, id);
        Process process = builder.start();
        long born = ProcessEntry.of(process.pid())
                .or(() -> ProcessEntry.of(ProcessHandle.current().pid()))
                .map(ProcessEntry::born)
                .orElse(0L);
        Family family = new Family(process, MARK + "=" + id, born, Optional.empty());
        try {
            return launch.ownSession() ? family.watched(builder.command().get(0)) : family;
        } catch (IOException e) {
            family.end();
            throw e;
        }
    }

    /** In a session of its own, the watcher outlives a kill of the JVM's whole process group. */
    private Family watched(String setsid) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        setsid, "/bin/sh", "-c", WATCH, "trialgate-watcher", Long.toString(process.pid()), mark)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectErrorStream(true);
        builder.environment().clear();
        return new Family(process, mark, born, Optional.of(builder.start()));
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
        watcher.ifPresent(Process::destroyForcibly);
    }
}
