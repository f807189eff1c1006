package io.trialgate.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** Turns Ctrl-C into an interrupt of the command's thread, and keeps the JVM up while that thread stores what was done. */
final class Interruption {
    private static final Duration TIME_TO_STORE = Duration.ofSeconds(20);

    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile int code;

    private Interruption() {}

    static Interruption ofThisThread() {
        Interruption interruption = new Interruption();
        Thread command = Thread.currentThread();
        Launcher.dieWithIt();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> interruption.stop(command)));
        return interruption;
    }

    void exit(int exitCode) {
        code = exitCode;
        ended.countDown();
        System.exit(Launcher.exitCode(exitCode));
    }

    private void stop(Thread command) {
        if (!command.isAlive()) {
            // An error ended it before it could say why. This is no code of a finished command, so the launcher speaks.
            Runtime.getRuntime().halt(Exit.UNFINISHED);
        } else if (ended.getCount() > 0) {
            command.interrupt();
            Runtime.getRuntime()
                    .halt(Launcher.exitCode(
                            Uninterruptibles.awaitUninterruptibly(ended, TIME_TO_STORE) ? code : Exit.UNFINISHED));
        }
    }
}
