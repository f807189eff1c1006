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
        byte[] all = Bytes.concat(kept, logged);
        cut |= all.length > BYTES_KEPT;
        kept = Arrays.copyOfRange(all, Math.max(0, all.length - BYTES_KEPT), all.length);
        return logged.length > 0;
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
