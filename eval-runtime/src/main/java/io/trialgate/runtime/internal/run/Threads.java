package io.trialgate.runtime.internal.run;

/** Starts the runtime's threads. They are daemons, so a target that ignores its time limit cannot keep a JVM alive. */
final class Threads {
    private Threads() {}

    static Thread daemon(String role, Runnable work) {
        Thread thread = new Thread(work, "trialgate-" + role);
        thread.setDaemon(true);
        return thread;
    }
}
