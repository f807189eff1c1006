package io.trialgate.adapters.agent.command;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What Linux says of a process in {@code /proc}. On other systems there are no entries.
 *
 * @param alive false if it has ended and only waits for its parent to notice
 * @param startTime in clock ticks since the machine started
 */
record ProcessEntry(long pid, boolean alive, long parent, long session, long startTime) {
    // Places in the file stat, counted from the field after the name.
    private static final int STATE = 0;
    private static final int PARENT = 1;
    private static final int SESSION = 3;
    private static final int START_TIME = 19;

    static boolean areListed() {
        return new File("/proc/self/stat").exists();
    }

    static Stream<ProcessEntry> all() {
        return Stream.ofNullable(new File("/proc").list())
                .flatMap(Stream::of)
                .filter(name -> Character.isDigit(name.charAt(0)))
                .flatMap(name -> of(Long.parseLong(name)).stream());
    }

    static Optional<ProcessEntry> of(long pid) {
        String stat = read(pid, "stat");
        // The name stands in brackets, and may itself hold brackets and spaces.
        String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", START_TIME + 2);
        return fields.length <= START_TIME
                ? Optional.empty()
                : Optional.of(new ProcessEntry(
                        pid,
                        !fields[STATE].equals("Z"),
                        Long.parseLong(fields[PARENT]),
                        Long.parseLong(fields[SESSION]),
                        Long.parseLong(fields[START_TIME])));
    }

    /** The variables that the process was started with, each as {@code NAME=value}. */
    Stream<String> variables() {
        return Stream.of(read(pid, "environ").split("\0", -1));
    }

    /** Empty if the process is gone, or is another user's. */
    private static String read(long pid, String name) {
        try (InputStream file = new FileInputStream("/proc/" + pid + "/" + name)) {
            return new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }
}
