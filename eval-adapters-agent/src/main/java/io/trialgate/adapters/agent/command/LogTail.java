package io.trialgate.adapters.agent.command;

import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The end of what a program has logged. Thread-safe. */
final class LogTail {
    private static final int BYTES_KEPT = 2000;

    private final InputStream log;
    private byte[] kept = {};
    private boolean cut;

    LogTail(InputStream log) {
        this.log = log;
    }

    /** Takes what is there without waiting, and returns true if there was anything. */
    synchronized boolean read() throws IOException {
        byte[] logged = log.readNBytes(log.available());
        keep(logged);
        return logged.length > 0;
    }

    /** Takes all that is logged, waiting until the log ends. */
    void follow() {
        byte[] chunk = new byte[8192];
        try {
            for (int count = log.read(chunk); count >= 0; count = log.read(chunk)) {
                keep(Arrays.copyOf(chunk, count));
            }
        } catch (IOException ended) {
            // The log is closed when the program exits.
        }
    }

    private synchronized void keep(byte[] logged) {
        byte[] all = Bytes.concat(kept, logged);
        cut |= all.length > BYTES_KEPT;
        kept = Arrays.copyOfRange(all, Math.max(0, all.length - BYTES_KEPT), all.length);
    }

    /** Forgets all that has been logged so far. */
    synchronized void clear() throws IOException {
        read();
        kept = new byte[0];
        cut = false;
    }

    synchronized String text() {
        return (cut ? "…" : "") + new String(kept, StandardCharsets.UTF_8).strip();
    }
}
