package io.trialgate.adapters.file.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.adapters.file.edit.RowEditor;
import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.CaseEditor;
import io.trialgate.support.io.RealPaths;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Adds, moves and changes cases by editing the rows of their files. */
public final class FileCaseEditor implements CaseEditor {

    @Override
    public Draft add(Path eval, String suite, Value fields) {
        return draft(eval, draft -> {
            EditableSuite into = draft.suite(suite);
            draft.append(into, List.of(draft.writerFor(into).row(fields, Value.MISSING)));
            draft.copyAttachmentsFor(into);
        });
    }

    @Override
    public Draft move(Path eval, String from, String id, String to, Value fields) {
        return draft(eval, draft -> {
            EditableSuite source = draft.suite(from);
            EditableSuite into = draft.suite(to);
            Map<RowEditor.At, MappedRow> rows = source.removableRowsOf(id);
            boolean sameFolder = RealPaths.of(source.mapping().folder())
                    .equals(RealPaths.of(into.mapping().folder()));
            if (!sameFolder) {
                draft.copyAttachmentsFor(into);
            }
            RowWriter writer = draft.writerFor(into);
            draft.append(
                    into,
                    rows.values().stream()
                            .map(row -> writer.row(
                                    MovedRow.withResponse(
                                            sameFolder ? MovedRow.withOwnPaths(fields, row) : fields, row),
                                    MovedRow.unmapped(row)))
                            .toList());
            draft.remove(source, List.copyOf(rows.keySet()));
        });
    }

    @Override
    public Draft set(Path eval, String suite, String id, Value fields) {
        return draft(eval, draft -> {
            EditableSuite written = draft.suite(suite);
            Map<RowEditor.At, Value> columns = new LinkedHashMap<>();
            List<String> header = draft.header(written);
            written.rowsOf(id)
                    .forEach((at, row) -> columns.put(
                            at,
                            new RowWriter(
                                            written,
                                            header.isEmpty()
                                                    ? row.row().value().fields().keySet()
                                                    : header)
                                    .changes(row.row().value(), fields)));
            draft.put(written, columns);
        });
    }

    private Draft draft(Path eval, Consumer<FileDraft> edit) {
        FileDraft draft = new FileDraft(new TextFile(eval, UTF_8));
        try {
            edit.accept(draft);
            return draft;
        } catch (RuntimeException e) {
            draft.close();
            throw e;
        }
    }
}
