package io.trialgate.adapters.file.text;

import io.trialgate.domain.value.Location;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file in a stated encoding. Whatever goes wrong with it is an {@link InvalidInputException}. */
public record TextFile(Path path, Charset encoding) {
    private static final char UNDECODABLE = '\uFFFF';

    public Location at(int line) {
        return new Location(path.toString(), line);
    }

    public long size() {
        try {
            return Files.size(path);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    public InputStream bytes() {
        try {
            return Files.newInputStream(path);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    public TextReader text() {
        return new TextReader(this, new InputStreamReader(bytes(), encoding.newDecoder()));
    }

    public InvalidInputException unreadable(IOException failure) {
        return failure instanceof CharacterCodingException
                ? misencoded(firstUndecodableLine())
                : new InvalidInputException(at(0), "cannot read it: " + TextFiles.cause(failure));
    }

    public InvalidInputException misencoded(int line) {
        return new InvalidInputException(
                at(line),
                "this is not " + encoding.name() + " text; save the file as UTF-8, or for a file of cases set the"
                        + " suite's 'encoding', such as windows-1252, Shift_JIS or UTF-16");
    }

    /** Finds the line by reading again, since a decoder reads ahead and its exception has no position. */
    private int firstUndecodableLine() {
        Reader marking = new InputStreamReader(
                bytes(),
                encoding.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE)));
        try (LineNumberReader lines = new LineNumberReader(marking)) {
            for (int each = lines.read(); each >= 0; each = lines.read()) {
                if (each == UNDECODABLE) {
                    return lines.getLineNumber() + 1;
                }
            }
            return 0;
        } catch (IOException e) {
            return 0;
        }
    }
}
