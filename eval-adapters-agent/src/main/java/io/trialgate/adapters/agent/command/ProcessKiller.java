package io.trialgate.adapters.agent.command;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;

/**
 * Finds the members of process trees in {@code /proc}, and kills them. Trees that end at the same time share one scan, or else stopping a run would read every process once for each tree.
 */
final class ProcessKiller {
    private static final int MAX_ROUNDS = 100;
    private static final Duration TIME_TO_DIE = Duration.ofMillis(2);
    private static final Queue<ProcessTree> WAITING = new ConcurrentLinkedQueue<>();

    private final Set<Long> leaders = new HashSet<>();
    private final Set<String> markers = new HashSet<>();
    private long oldest = Long.MAX_VALUE;

    private ProcessKiller() {}

    /** Returns once the tree has been killed, by this thread or by another. */
    static void end(ProcessTree tree) {
        WAITING.add(tree);
        synchronized (ProcessKiller.class) {
            ProcessKiller killer = new ProcessKiller();
            for (ProcessTree next = WAITING.poll(); next != null; next = WAITING.poll()) {
                killer.leaders.add(next.process().pid());
                killer.markers.add(next.marker());
                killer.oldest = Math.min(killer.oldest, next.startTime());
            }
            if (!killer.leaders.isEmpty()) {
                killer.killAll();
            }
        }
    }

    /** Scans until no member is left, since a process may have started another meanwhile. */
    private void killAll() {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            List<ProcessEntry> members = members();
            if (members.isEmpty()) {
                return;
            }
            members.forEach(member -> ProcessHandle.of(member.pid()).ifPresent(ProcessHandle::destroyForcibly));
            LockSupport.parkNanos(TIME_TO_DIE.toNanos());
        }
    }

    private List<ProcessEntry> members() {
        List<ProcessEntry> members = new ArrayList<>();
        Map<Long, List<ProcessEntry>> othersByParent = new HashMap<>();
        ProcessEntry.all()
                .filter(entry -> entry.alive() && entry.startTime() >= oldest)
                .forEach(entry -> {
                    if (isRecognised(entry)) {
                        members.add(entry);
                    } else {
                        othersByParent
                                .computeIfAbsent(entry.parent(), parent -> new ArrayList<>())
                                .add(entry);
                    }
                });
        for (int i = 0; i < members.size(); i++) {
            members.addAll(othersByParent.getOrDefault(members.get(i).pid(), List.of()));
        }
        return members;
    }

    private boolean isRecognised(ProcessEntry entry) {
        return leaders.contains(entry.pid())
                || leaders.contains(entry.session())
                || entry.variables().anyMatch(markers::contains);
    }
}
