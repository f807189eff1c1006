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
    private final TextEdits edits;
    private final SyntaxNode document;
    private final SyntaxNode list;
    private final InlineWriter writer;
    private final CollectionEditor entries;

    /** {@code path} holds the keys and indexes that lead to the list. */
    public ListEditor(String text, List<String> path, Charset encoding) {
        boolean json = isJson(text);
        edits = new TextEdits(text);
        document = json ? JsonNodeParser.read(text, 0, path.size() + 2) : YamlNodeParser.read(text);
        List<SyntaxNode> ancestors = new ArrayList<>();
        SyntaxNode found = document;
        for (String step : path) {
            ancestors.add(found);
            found = found.keys().isEmpty() && !found.values().isEmpty()
                    ? found.values().get(Integer.parseInt(step))
                    : found.get(step).orElseThrow(ListEditor::aliasError);
        }
        list = found;
        ancestors.add(list);
        if (list.form() == SyntaxNode.Form.ALIAS) {
            throw aliasError();
        }
        requireUnshared(ancestors.stream());
        writer = json
                ? InlineWriter.like(list.values().isEmpty() ? list : list.last(), text, encoding)
                : new InlineWriter(true, encoding, true);
        entries = new CollectionEditor(edits, writer);
    }

    @Override
    public String append(List<Value> rows) {
        if (list.form() == SyntaxNode.Form.SINGLE) {
            rows.forEach(row -> edits.appendLine("- " + String.join(edits.newline + "  ", writer.entries(row))));
        } else {
            entries.append(list, rows);
        }
        return edits.apply();
    }

    @Override
    public String remove(List<At> rows) {
        requireUnshared(
                rows.stream().flatMap(row -> list.values().get(row.index()).all()));
        Set<Integer> indexes = rows.stream().map(At::index).collect(Collectors.toCollection(TreeSet::new));
        entries.remove(list, indexes);
        return list.values().stream().anyMatch(SyntaxNode::endsInBlockText) ? edits.apply() : edits.applyKeepingEnd();
    }

    @Override
    public String put(Map<At, Value> columns) {
        columns.forEach((at, changed) -> {
            SyntaxNode row = list.values().get(at.index());
            if (row.form() == SyntaxNode.Form.ALIAS) {
                throw aliasError();
            }
            requireUnshared(Stream.concat(
                    Stream.of(row),
                    changed.fields().keySet().stream()
                            .flatMap(key -> row.get(key).stream())
                            .flatMap(SyntaxNode::all)));
            entries.put(row, changed);
        });
        return edits.apply();
    }

    private void requireUnshared(Stream<SyntaxNode> parts) {
        parts.map(SyntaxNode::anchor).filter(anchor -> !anchor.isEmpty()).forEach(anchor -> {
            if (document.all()
                    .anyMatch(part ->
                            part.form() == SyntaxNode.Form.ALIAS && part.name().equals(anchor))) {
                throw new IllegalArgumentException("the anchor " + Words.quote("&" + anchor)
                        + " is used elsewhere, which would change too; write it out where it is used");
            }
        });
    }

    private static IllegalArgumentException aliasError() {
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
