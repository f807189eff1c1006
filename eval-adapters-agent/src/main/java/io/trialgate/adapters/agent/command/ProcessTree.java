package io.trialgate.adapters.agent.command;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * A program and every process that it started. Where there is a {@code /proc}, one that has lost its parent is still
 * known by its session or, if it left that too, by a variable that it inherited.
 *
 * @param marker that variable, as {@code NAME=value}
 * @param startTime no process of the tree is older than this, in the ticks of {@link ProcessEntry}
 * @param watcher kills the tree if the JVM is killed
 */
record ProcessTree(Process process, String marker, long startTime, Optional<Process> watcher) {
    private static final String MARKER = "TRIALGATE_ATTEMPT";

    /** The watcher's script, given the program's process group and the marker. Its input ends only when the JVM is gone. */
    private static final String WATCH = """
            read -r _
            kill -s KILL -- "-$1"
            for file in $(grep -lF "$2" /proc/[0-9]*/environ); do file=${file#/proc/}; kill -s KILL "${file%/*}"; done
            """;

    static ProcessTree start(Launch launch) throws IOException {
        ProcessBuilder builder = launch.builder();
        String id = UUID.randomUUID().toString();
        builder.environment().put(MARKER, id);
        Process process = builder.start();
        long startTime = ProcessEntry.of(process.pid())
                .or(() -> ProcessEntry.of(ProcessHandle.current().pid()))
                .map(ProcessEntry::startTime)
                .orElse(0L);
        ProcessTree tree = new ProcessTree(process, MARKER + "=" + id, startTime, Optional.empty());
        try {
            return launch.ownSession() ? tree.watched(builder.command().get(0)) : tree;
        } catch (IOException e) {
            tree.end();
            throw e;
        }
    }

    /** In a session of its own, the watcher outlives a kill of the JVM's whole process group. */
    private ProcessTree watched(String setsid) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        setsid, "/bin/sh", "-c", WATCH, "trialgate-watcher", Long.toString(process.pid()), marker)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectErrorStream(true);
        builder.environment().clear();
        return new ProcessTree(process, marker, startTime, Optional.of(builder.start()));
    }

    /** Kills every process of the tree, even if the thread is interrupted. */
    void end() {
        if (ProcessEntry.areListed()) {
            ProcessKiller.end(this);
        } else if (process.isAlive()) {
            // They are listed while they still have their parent.
            List<ProcessHandle> descendants = process.descendants().toList();
            process.toHandle().destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
        watcher.ifPresent(Process::destroyForcibly);
    }
}
