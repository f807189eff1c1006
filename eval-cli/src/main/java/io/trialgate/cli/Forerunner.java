package io.trialgate.cli;

import io.trialgate.domain.value.Sha256;

/** Does on another core, while the command line is read, what nearly every command would otherwise wait for. */
final class Forerunner implements Runnable {
    private Forerunner() {}

    static void start() {
        Thread thread = new Thread(new Forerunner(), "trialgate-forerunner");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void run() {
        // Looking for what no jar has opens them all, as the search for providers must.
        var unused = Forerunner.class.getResource("/META-INF/services/none");
        Sha256.start().reset();
    }
}
