package io.trialgate.adapters.file.rows;

import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.adapters.file.text.TextReader;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.support.json.Json;
import io.trialgate.support.json.JsonStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads rows from a JSON array, from an array inside an object, or from a sequence of objects. */
final class JsonRows extends ParsedRows {
    private static final Set<String> SETTINGS = Set.of(
            "critical",
            "graders",
            "sensitivity",
            "allowed_tools",
            "allowed_permissions",
            "forbidden_effects",
            "may_change");

    private final TextFile file;
    private final TextReader text;
    private final JsonStream json;
    private final String wanted;
    private final Predicate<String> known;
    private List<String> path = List.of();
    private boolean started;
    private boolean inList = true;

    JsonRows(TextFile file, String wanted, Predicate<String> known) {
        super(file.size());
        this.file = file;
        this.text = file.text();
        this.json = JsonStream.ofRows(text);
        this.wanted = wanted;
        this.known = known;
    }

    /** Refuses a key beside the rows that would guard or grade them, since it would be skipped. */
    static void refuseSetting(String key, Location location) {
        if (SETTINGS.contains(key)) {
            throw new InvalidInputException(
                    location,
                    Words.quote(key)
                            + " stands beside the rows, where it has no effect; put it in each row, or on the suite in the eval file");
        }
    }

    static String chooseList(List<String> lists, String wanted, Location location) {
        if (lists.contains(wanted) || (wanted.isEmpty() && lists.size() == 1)) {
            return wanted.isEmpty() ? lists.get(0) : wanted;
        } else if (!wanted.isEmpty()) {
            throw new InvalidInputException(location, Words.unknown("list of rows", wanted, lists));
        } else if (lists.isEmpty()) {
            throw new InvalidInputException(
                    location,
                    "expected a list of rows, but found an object that holds none; if it holds columns, save it by rows, as pandas does with orient='records'");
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
            boolean atRow = started ? nextRow() : json.next() && firstRow();
            started = true;
            if (!atRow) {
                return null;
            }
            Location location = file.at(json.line());
            text.allow(Row.MAX_SIZE, () -> Row.tooLarge(location));
            return new Row(json.read(Json.MAX_ROW_VALUES), location, false, null);
        } catch (Json.MalformedException e) {
            throw new InvalidInputException(file.at(e.line()), "not valid JSON: " + e.getMessage());
        }
    }

    /** Moves from the file's first value to its first row, and returns whether there is one. */
    private boolean firstRow() throws Json.MalformedException {
        if (json.atObject()) {
            Optional<String> key = keyOfRows();
            inList = key.isPresent();
            if (!inList) {
                return true;
            }
            path = List.of(key.get());
            while (json.next() && !json.key().equals(key.get())) {
                json.skip();
            }
        } else if (!json.atList() || !wanted.isEmpty()) {
            throw new InvalidInputException(
                    file.at(json.line()),
                    wanted.isEmpty() ? "expected a list of rows" : "there is no object to hold '" + wanted + "'");
        }
        return nextRow();
    }

    private boolean nextRow() throws Json.MalformedException {
        boolean found = json.next();
        if (!found && inList && path.isEmpty()) {
            requireEnd(json);
        }
        return found;
    }

    /** Finds the key of the rows' list; empty if the first object is itself a row. This reads the file once more, since only the object's end tells. */
    private Optional<String> keyOfRows() throws Json.MalformedException {
        List<String> lists = new ArrayList<>();
        List<String> keys = new ArrayList<>();
        boolean hasField = false;
        try (TextReader again = file.text()) {
            JsonStream scan = JsonStream.ofRows(again);
            scan.next();
            while (scan.next()) {
                String key = scan.key();
                if (SETTINGS.contains(key)) {
                    keys.add(key);
                }
                if (!scan.atList()) {
                    hasField |= !scan.atObject() && known.test(key);
                    scan.skip();
                } else if (skipItems(scan)) {
                    if (lists.contains(key)) {
                        throw new InvalidInputException(
                                file.at(scan.line()), "the key " + Words.quote(key) + " is repeated");
                    }
                    lists.add(key);
                }
            }
            if (!wanted.isEmpty()) {
                requireEnd(scan);
            } else if (scan.next() || (hasField && lists.isEmpty())) {
                return Optional.empty();
            }
        }
        keys.forEach(key -> refuseSetting(key, file.at(json.line())));
        return Optional.of(chooseList(lists, wanted, file.at(json.line())));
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
                    "there is more after the first value; write one list of rows, or an object on each line");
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
    public boolean inList() {
        return inList;
    }

    @Override
    public List<String> path() {
        return path;
    }
}
