package io.trialgate.adapters.agent.command;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/**
 * A program and every process that it started. Where there is a {@code /proc}, one that has lost its parent is still
 * known by its session or, if it left that too, by a variable that it inherited.
 */
final class Family {
    private static final String MARK = "TRIALGATE_ATTEMPT";
    private static final int MOST_ROUNDS = 100;
    private static final Duration TIME_TO_DIE = Duration.ofMillis(2);

    private final Process process;
    private final String mark;
    private final long born;

    private Family(Process process, String mark) {
        this.process = process;
        this.mark = mark;
        born = ProcessEntry.of(process.pid())
                .or(() -> ProcessEntry.of(ProcessHandle.current().pid()))
                .map(ProcessEntry::born)
                .orElse(0L);
    }

    static Family start(ProcessBuilder builder) throws IOException {
        String id = UUID.randomUUID().toString();
        builder.environment().put(MARK, id);
        return new Family(builder.start(), MARK + "=" + id);
    }

    Process process() {
        return process;
    }

    /** Kills them all. It looks again until it finds none, since one may have started another meanwhile. */
    void end() {
        if (process.isAlive()) {
            kill(process.toHandle());
        }
        for (int round = 0; round < MOST_ROUNDS; round++) {
            List<ProcessHandle> left = ProcessEntry.all()
                    .filter(this::isMember)
                    .flatMap(entry -> ProcessHandle.of(entry.pid()).stream())
                    .toList();
            if (left.isEmpty()) {
                return;
            }
            left.forEach(Family::kill);
            LockSupport.parkNanos(TIME_TO_DIE.toNanos());
        }
    }

    private boolean isMember(ProcessEntry entry) {
        return entry.alive() && entry.born() >= born && (entry.session() == process.pid() || entry.hasVariable(mark));
    }

    /** The parent goes first, so that it cannot replace its children; they are listed while it still has them. */
    private static void kill(ProcessHandle parent) {
        List<ProcessHandle> descendants = parent.descendants().toList();
        parent.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }
}
