package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Value;
import io.trialgate.support.io.OutputFile;
import io.trialgate.support.json.Json;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Standard output and error. All text is made harmless here, so nothing that a model wrote can drive the terminal. */
final class Terminal {
    private static final String ERASE_LINE = "\r\u001b[K";

    private final Writer out;
    private final PrintWriter err;
    private final boolean colours;
    private final boolean showsStatus;
    private final Set<String> warnings = new HashSet<>();
    private boolean statusShown;
    private @Nullable IOException writeFailure;

    Terminal(OutputStream out, OutputStream err, boolean colours, boolean showsStatus) {
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
        this.err = new PrintWriter(new OutputStreamWriter(err, UTF_8));
        this.colours = colours;
        this.showsStatus = showsStatus;
    }

    /** Java cannot tell which of its streams is a terminal, so the launcher says. */
    static Terminal ofProcess() {
        String terminals = "dumb".equals(System.getenv("TERM")) ? "" : System.getProperty("trialgate.terminals", "");
        boolean colours = terminals.contains("out")
                && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
        return new Terminal(
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                colours,
                terminals.contains("err"));
    }

    void line(String text) {
        write(SafeText.line(text));
    }

    /** An empty line and then these, if there are any. */
    void paragraph(List<String> lines) {
        if (!lines.isEmpty()) {
            line("");
            lines.forEach(this::line);
        }
    }

    /** A line with one word in the colour of a decision. */
    void line(String before, Decision colour, String word, String after) {
        String code = switch (colour) {
            case PASS -> "32";
            case FAIL -> "1;31";
            case INCONCLUSIVE -> "1;33";
            case UNGATED -> "1";
        };
        write(SafeText.line(before)
                + (colours ? "\u001b[" + code + "m" + word + "\u001b[0m" : word)
                + SafeText.line(after));
    }

    /** One line of JSON. The escapes that make it harmless are JSON's own. */
    void json(Value value) {
        line(Json.write(value));
    }

    /** A whole document, as it is: the caller must have made its text harmless. */
    void document(OutputFile.Content content) {
        clearStatus();
        try {
            content.writeTo(out);
        } catch (IOException e) {
            writeFailure = e;
        }
    }

    /** False once the output cannot be written, as when its reader has closed the pipe. */
    boolean isOpen() {
        return writeFailure == null;
    }

    /** True if this warning was shown, so that a summary need not repeat it. */
    boolean hasWarned(String message) {
        return warnings.contains(message);
    }

    void warning(String message) {
        warnings.add(message);
        note("warning: " + message);
    }

    void error(String message) {
        note("error: " + message);
    }

    void note(String message) {
        clearStatus();
        err.println(SafeText.line(message));
        err.flush();
    }

    /** A line that the next one replaces. It is shown only on a terminal. */
    void status(String text) {
        if (showsStatus) {
            err.print(ERASE_LINE + SafeText.line(text));
            err.flush();
            statusShown = true;
        }
    }

    /** Shows what was written so far, before a wait. */
    void flush() {
        clearStatus();
        try {
            out.flush();
        } catch (IOException e) {
            writeFailure = e;
        }
    }

    /** Flushes, and returns false if output was lost. A pipe that its reader closed does not count. */
    boolean finish() {
        flush();
        if (writeFailure == null || isClosedPipe(String.valueOf(writeFailure.getMessage()))) {
            return true;
        }
        error("cannot write the output: " + writeFailure.getMessage());
        return false;
    }

    /** The system's message is in the user's language, so this breaks a pipe of its own to learn the wording. */
    private static boolean isClosedPipe(String message) {
        try {
            Pipe pipe = Pipe.open();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                pipe.source().close();
                sink.write(ByteBuffer.allocate(1));
            }
        } catch (IOException e) {
            if (message.equals(e.getMessage())) {
                return true;
            }
        }
        return message.contains("pipe");
    }

    private void write(String line) {
        clearStatus();
        try {
            if (writeFailure == null) {
                out.write(line);
                out.write('\n');
            }
        } catch (IOException e) {
            writeFailure = e;
        }
    }

    private void clearStatus() {
        if (statusShown) {
            err.print(ERASE_LINE);
            err.flush();
            statusShown = false;
        }
    }
}
