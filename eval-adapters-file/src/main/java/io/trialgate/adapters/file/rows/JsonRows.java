package io.trialgate.adapters.file.rows;

import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.adapters.file.text.TextReader;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Json;
import io.trialgate.ports.JsonStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The items of a JSON array, which is the whole file or stands in an object. */
final class JsonRows extends ParsedRows {
    private final TextFile file;
    private final TextReader text;
    private final JsonStream json;
    private final String wanted;
    private List<String> path = List.of();
    private boolean started;
    private boolean inObject;

    JsonRows(TextFile file, String wanted) {
        super(file.size());
        this.file = file;
        this.text = file.text();
        this.json = new JsonStream(text);
        this.wanted = wanted;
    }

    static String chooseList(List<String> lists, String wanted, Location location) {
        if (lists.contains(wanted) || (wanted.isEmpty() && lists.size() == 1)) {
            return wanted.isEmpty() ? lists.get(0) : wanted;
        } else if (!wanted.isEmpty()) {
            throw new InvalidInputException(location, Words.unknown("list of rows", wanted, lists));
        } else if (lists.isEmpty()) {
            throw new InvalidInputException(location, "expected a list of rows, but found an object that holds none");
        }
        throw new InvalidInputException(
                location,
                "several lists could hold the rows: " + Words.shorten(String.join(", ", lists), 200)
                        + "; name one after the path, as in " + location.source() + "#" + lists.get(lists.size() - 1));
    }

    @Override
    @Nullable
    Row read() {
        try {
            if (!started && !enterList()) {
                return null;
            }
            started = true;
            if (!json.next()) {
                if (!inObject) {
                    requireEnd(json);
                }
                return null;
            }
            Location location = file.at(json.line());
            text.allow(Row.LARGEST, () -> Row.tooLarge(location));
            return new Row(json.read(Row.MOST_PARTS), location, false, null);
        } catch (Json.MalformedException e) {
            throw new InvalidInputException(file.at(e.line()), "not valid JSON: " + e.getMessage());
        }
    }

    private boolean enterList() throws Json.MalformedException {
        if (!json.next()) {
            return false;
        }
        inObject = json.atObject();
        if (inObject) {
            String key = chooseList(listsOfObjects(), wanted, file.at(json.line()));
            path = List.of(key);
            while (json.next() && !json.key().equals(key)) {
                json.skip();
            }
        } else if (!json.atList() || !wanted.isEmpty()) {
            throw new InvalidInputException(
                    file.at(json.line()),
                    wanted.isEmpty() ? "expected a list of rows" : "there is no object to hold '" + wanted + "'");
        }
        return true;
    }

    /** Takes a pass of its own, since the first list need not be the only one. */
    private List<String> listsOfObjects() throws Json.MalformedException {
        List<String> lists = new ArrayList<>();
        try (TextReader again = file.text()) {
            JsonStream scan = new JsonStream(again);
            scan.next();
            while (scan.next()) {
                String key = scan.key();
                if (!scan.atList()) {
                    scan.skip();
                } else if (skipItems(scan)) {
                    if (lists.contains(key)) {
                        throw new InvalidInputException(
                                file.at(scan.line()), "the key " + Words.quote(key) + " is repeated");
                    }
                    lists.add(key);
                }
            }
            requireEnd(scan);
        }
        return lists;
    }

    /** Returns whether any item is an object. */
    private static boolean skipItems(JsonStream list) throws Json.MalformedException {
        boolean objects = false;
        while (list.next()) {
            objects |= list.atObject();
            list.skip();
        }
        return objects;
    }

    private void requireEnd(JsonStream stream) throws Json.MalformedException {
        if (stream.next()) {
            throw new InvalidInputException(
                    file.at(stream.line()),
                    "there is more after the first value; if each line is a row, name the file .jsonl");
        }
    }

    @Override
    long position() {
        return text.position();
    }

    @Override
    public void close() {
        text.close();
    }

    @Override
    public List<String> path() {
        return path;
    }
}
