package io.trialgate.adapters.file.cases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.trialgate.adapters.file.edit.LinesEditor;
import io.trialgate.adapters.file.edit.ListEditor;
import io.trialgate.adapters.file.edit.RowEditor;
import io.trialgate.adapters.file.edit.TableEditor;
import io.trialgate.adapters.file.rows.CsvRows;
import io.trialgate.adapters.file.rows.Row;
import io.trialgate.adapters.file.rows.RowSource;
import io.trialgate.adapters.file.rows.Rows;
import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/** A suite's file, format and mapping, for editing its rows.
 *
 * @param index its place among the eval's suites
 * @param list the name after {@code #}, if the file holds several lists
 */
record EditableSuite(
        String name, int index, TextFile file, String list, boolean inline, RowSource rows, FieldMapping mapping) {
    static EditableSuite read(TextFile evalFile, Spec eval, int index) {
        Spec suite = eval.get("suites").oneOrMany().get(index);
        if (suite.value().get("cases").isObject()) {
            throw new InvalidInputException(
                    suite.location(), "this suite's cases come from a plug-in, and cannot be edited");
        } else if (suite.get("cases").text().startsWith(Loading.CLASS_PATH)) {
            throw new InvalidInputException(
                    suite.location(),
                    "this suite's cases are a copy on the class path; name their source file to edit them");
        }
        Loading loading = new Loading(Plugins.installed(), folderOf(evalFile), true, new Problems());
        SuiteRows rows = loading.read(suite, SuiteRows::read).orElseThrow();
        Path path = loading.answerFiles().stream().findFirst().orElse(evalFile.path());
        if (RowSource.isWorkbook(path)) {
            throw new InvalidInputException(
                    suite.get("cases").location(),
                    "this suite's cases are in a workbook, which is never rewritten; change " + path
                            + " in a spreadsheet program, or save it as CSV");
        }
        String written = suite.get("cases").text();
        boolean named = !rows.inline() && !Files.exists(loading.folder().resolve(written));
        Spec target = eval.get("target");
        boolean recorded = target.get("type").text().equals("recorded");
        boolean joined = recorded && !target.value().get("file").isAbsent();
        return new EditableSuite(
                suite.get("name").text(),
                index,
                rows.inline() ? evalFile : new TextFile(path, rows.encoding()),
                named ? written.substring(written.lastIndexOf('#') + 1).replaceFirst("^/", "") : "",
                rows.inline(),
                rows.rows(),
                recorded && !joined
                        ? rows.mapping()
                                .and(loading.read(target, RecordedTarget::new).orElseThrow().responses)
                        : rows.mapping());
    }

    static Path folderOf(TextFile evalFile) {
        return requireNonNullElse(evalFile.path().getParent(), Path.of(""));
    }

    /** Every row of one case, in the file's order. */
    Map<RowEditor.At, MappedRow> rowsOf(String id) {
        Map<RowEditor.At, MappedRow> found = find(id);
        if (found.isEmpty()) {
            throw new InvalidInputException(file.at(0), "no row has the id " + Words.quote(id));
        }
        return found;
    }

    /** Like {@link #rowsOf}, but refuses if taking them out would change the id of a later row with the same input. */
    Map<RowEditor.At, MappedRow> removableRowsOf(String id) {
        Map<RowEditor.At, MappedRow> found = rowsOf(id);
        MappedRow first = found.values().iterator().next();
        if (CaseParser.givenId(first).isEmpty() && !find(RepeatedIds.after(id)).isEmpty()) {
            throw new InvalidInputException(
                    first.location(),
                    "a later row has the same input, and would take over this case's id; give these rows ids first");
        }
        return found;
    }

    private Map<RowEditor.At, MappedRow> find(String id) {
        Map<RowEditor.At, MappedRow> found = new LinkedHashMap<>();
        ColumnMapper columns = new ColumnMapper(mapping, new Problems());
        boolean hasTrials = mapping.sources().containsKey(Field.TRIAL);
        RepeatedIds repeated = new RepeatedIds();
        ScriptParser scripts = new ScriptParser(new Problems());
        forEachRow(rows, (at, row) -> {
            MappedRow mapped = columns.map(row);
            if (mapped == null) {
                return;
            }
            String own = CaseParser.id(mapped, GroupedCases.input(mapped), scripts.read(mapped));
            boolean isNumbered = !hasTrials && CaseParser.givenId(mapped).isEmpty();
            if (id.equals(isNumbered ? repeated.next(own) : own)) {
                found.put(at, mapped);
            }
        });
        return found;
    }

    void forEachRow(RowSource source, BiConsumer<RowEditor.At, Row> action) {
        Problems problems = new Problems();
        AtomicInteger count = new AtomicInteger();
        try (Rows all = new ColumnMapper(mapping, problems).open(source)) {
            for (Rows.Chunk chunk = all.next(); chunk != null; chunk = all.next()) {
                chunk.forEach(row -> action.accept(
                        new RowEditor.At(count.getAndIncrement(), row.location().line()), row));
            }
        }
        problems.check();
    }

    /** Throws {@link IllegalArgumentException} if the text cannot be edited. */
    RowEditor editor(String text, Spec eval) {
        if (inline) {
            return new ListEditor(
                    text,
                    eval.value().get("suites").isList()
                            ? List.of("suites", String.valueOf(index), "cases")
                            : List.of("suites", "cases"),
                    UTF_8);
        }
        try (Rows opened = new ColumnMapper(mapping, new Problems()).open(rows)) {
            if (opened instanceof CsvRows table) {
                return new TableEditor(text, table.csvHeader(), table.columns());
            }
            opened.next();
            return opened.inList()
                    ? new ListEditor(text, opened.path(), file.encoding())
                    : new LinesEditor(text, file.encoding());
        }
    }

    /** The value of {@code cases} that refers to this suite's rows in a draft file. */
    String casesAt(TextFile draft) {
        return draft.path() + (list.isEmpty() ? "" : "#" + list);
    }
}
