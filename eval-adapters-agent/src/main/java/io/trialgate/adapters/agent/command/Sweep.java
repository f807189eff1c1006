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
 * Finds the members of families in {@code /proc}, and kills them. Families that end at the same time share one sweep,
 * or else stopping a run would read every process once for each of them.
 */
final class Sweep {
    private static final int MOST_ROUNDS = 100;
    private static final Duration TIME_TO_DIE = Duration.ofMillis(2);
    private static final Queue<Family> WAITING = new ConcurrentLinkedQueue<>();

    private final Set<Long> leaders = new HashSet<>();
    private final Set<String> marks = new HashSet<>();
    private long oldest = Long.MAX_VALUE;

    private Sweep() {}

    /** Returns once the family has been swept, by this thread or by another. */
    static void end(Family family) {
        WAITING.add(family);
        synchronized (Sweep.class) {
            Sweep sweep = new Sweep();
            for (Family next = WAITING.poll(); next != null; next = WAITING.poll()) {
                sweep.leaders.add(next.process().pid());
                sweep.marks.add(next.mark());
                sweep.oldest = Math.min(sweep.oldest, next.born());
            }
            if (!sweep.leaders.isEmpty()) {
                sweep.killAll();
            }
        }
    }

    /** It looks again until it finds none, since one may have started another meanwhile. */
    private void killAll() {
        for (int round = 0; round < MOST_ROUNDS; round++) {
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
                .filter(entry -> entry.alive() && entry.born() >= oldest)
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
                || entry.variables().anyMatch(marks::contains);
    }
}
