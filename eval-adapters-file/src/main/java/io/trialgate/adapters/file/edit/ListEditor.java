package io.trialgate.adapters.file.edit;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.json.Json;
import io.trialgate.support.json.JsonStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Edits a list of rows in a document of JSON or YAML. */
public final class ListEditor implements RowEditor {
    private final Splices splices;
    private final Part document;
    private final Part list;
    private final Notation notation;
    private final Entries entries;

    /** {@code path} holds the keys and indexes that lead to the list. */
    public ListEditor(String text, List<String> path, Charset encoding) {
        boolean json = isJson(text);
        splices = new Splices(text);
        document = json ? JsonParts.read(text, 0, path.size() + 2) : YamlParts.read(text);
        List<Part> around = new ArrayList<>();
        Part found = document;
        for (String step : path) {
            around.add(found);
            found = found.keys().isEmpty() && !found.values().isEmpty()
                    ? found.values().get(Integer.parseInt(step))
                    : found.get(step).orElseThrow(ListEditor::borrowed);
        }
        list = found;
        around.add(list);
        if (list.form() == Part.Form.ALIAS) {
            throw borrowed();
        }
        requireUnshared(around.stream());
        notation = json
                ? Notation.like(list.values().isEmpty() ? list : list.last(), text, encoding)
                : new Notation(true, encoding, true);
        entries = new Entries(splices, notation);
    }

    @Override
    public String append(List<Value> rows) {
        if (list.form() == Part.Form.SINGLE) {
            rows.forEach(row -> splices.appendLine("- " + String.join(splices.newline + "  ", notation.entries(row))));
        } else {
            entries.append(list, rows);
        }
        return splices.apply();
    }

    @Override
    public String remove(List<At> rows) {
        requireUnshared(
                rows.stream().flatMap(row -> list.values().get(row.index()).all()));
        Set<Integer> indexes = rows.stream().map(At::index).collect(Collectors.toCollection(TreeSet::new));
        entries.remove(list, indexes);
        return list.values().stream().anyMatch(Part::endsInBlockText) ? splices.apply() : splices.applyKeepingEnd();
    }

    @Override
    public String put(Map<At, Value> columns) {
        columns.forEach((at, changed) -> {
            Part row = list.values().get(at.index());
            if (row.form() == Part.Form.ALIAS) {
                throw borrowed();
            }
            requireUnshared(Stream.concat(
                    Stream.of(row),
                    changed.fields().keySet().stream()
                            .flatMap(key -> row.get(key).stream())
                            .flatMap(Part::all)));
            entries.put(row, changed);
        });
        return splices.apply();
    }

    private void requireUnshared(Stream<Part> parts) {
        parts.map(Part::anchor).filter(anchor -> !anchor.isEmpty()).forEach(anchor -> {
            if (document.all()
                    .anyMatch(part ->
                            part.form() == Part.Form.ALIAS && part.name().equals(anchor))) {
                throw new IllegalArgumentException("the anchor " + Words.quote("&" + anchor)
                        + " is used elsewhere, which would change too; write it out where it is used");
            }
        });
    }

    private static IllegalArgumentException borrowed() {
        return new IllegalArgumentException("the cases come through a YAML alias; write them out in their suite");
    }

    private static boolean isJson(String text) {
        try {
            JsonStream json = JsonStream.ofRows(new StringReader(text));
            if (!json.next() || !(json.atList() || json.atObject())) {
                return false;
            }
            json.skip();
            return !json.next();
        } catch (Json.MalformedException e) {
            return false;
        }
    }
}
