package io.trialgate.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.File;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The script that started this JVM and waits for it, if one did. */
final class Launcher implements Runnable {
    /** The script's process id, or 0 where it has none to give. */
    private static final @Nullable Long PID = Long.getLong("trialgate.launcher");

    private static final int EXIT_OFFSET = 100;
    private static final int WATCH_MILLIS = 100;

    private final long pid;

    private Launcher(long pid) {
        this.pid = pid;
    }

    /** The code for the JVM to exit with. The script takes any code without the offset for a failure of the JVM. */
    static int exitCode(int exit) {
        return PID == null ? exit : exit + EXIT_OFFSET;
    }

    /** Whoever kills the script means to kill the command, and the script cannot pass that signal on. */
    static void dieWithIt() {
        if (PID != null && PID > 0 && File.separatorChar == '/') {
            Thread watcher = new Thread(new Launcher(PID), "trialgate-launcher");
            watcher.setDaemon(true);
            watcher.start();
        }
    }

    @Override
    public void run() {
        do {
            Uninterruptibles.sleepUninterruptibly(WATCH_MILLIS, TimeUnit.MILLISECONDS);
        } while (!isOrphan());
        Runtime.getRuntime().halt(exitCode(Exit.UNFINISHED));
    }

    /** A version manager's shim may stand between the script and the JVM. Some systems show no parent at all. */
    private boolean isOrphan() {
        Optional<ProcessHandle> parent = ProcessHandle.current().parent();
        Optional<ProcessHandle> ancestor = parent;
        while (ancestor.isPresent() && ancestor.get().pid() != pid) {
            ancestor = ancestor.get().parent();
        }
        return parent.isPresent() && ancestor.isEmpty();
    }
}
