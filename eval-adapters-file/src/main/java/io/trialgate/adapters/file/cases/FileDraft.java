package io.trialgate.adapters.file.cases;

import io.trialgate.adapters.file.edit.FileRewrite;
import io.trialgate.adapters.file.edit.RowEditor;
import io.trialgate.adapters.file.rows.RowSource;
import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.adapters.file.yaml.Yaml;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attachments;
import io.trialgate.ports.CaseEditor;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.TextFiles;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that one change rewrites. Each edit is read back, and must have left every other row as it was. */
final class FileDraft implements CaseEditor.Draft {
    private final TextFile evalFile;
    private final Spec eval;
    private final List<Spec> suites;
    private final List<FileRewrite> rewrites = new ArrayList<>();
    private final List<EditableSuite> edited = new ArrayList<>();

    /** Null if the case's attachments can stay where they are. */
    private @Nullable Path attachmentFolder;

    /** The files and folders that go again unless the draft is committed, the newest first. */
    private final Deque<Path> copies = new ArrayDeque<>();

    FileDraft(TextFile evalFile) {
        this.evalFile = evalFile;
        this.eval = Yaml.read(evalFile);
        this.suites = eval.get("suites").oneOrMany();
    }

    EditableSuite suite(String name) {
        int index =
                suites.stream().map(suite -> suite.get("name").text()).toList().indexOf(name);
        EditableSuite suite = EditableSuite.read(evalFile, eval, index);
        for (int other = 0; other < suites.size() && !suite.inline(); other++) {
            if (other != index && reads(suites.get(other).get("cases"), suite)) {
                throw new InvalidInputException(
                        suite.file().at(0),
                        "the suites '" + name + "' and '"
                                + suites.get(other).get("name").text()
                                + "' share this file, so both would change; give each its own");
            }
        }
        if (!suite.inline() && reads(eval.get("target").get("file"), suite)) {
            throw new InvalidInputException(
                    suite.file().at(0), "the target's 'file' is this file too; give it its own");
        }
        return suite;
    }

    List<String> header(EditableSuite suite) {
        return withEditor(suite, RowEditor::header);
    }

    /** Returns a writer that uses the column names of the suite's header or last row. */
    RowWriter writerFor(EditableSuite suite) {
        List<String> names = new ArrayList<>(header(suite));
        if (names.isEmpty()) {
            suite.forEachRow(suite.rows(), (at, row) -> {
                names.clear();
                names.addAll(row.value().fields().keySet());
            });
        }
        return new RowWriter(suite, names);
    }

    void append(EditableSuite suite, List<Value> rows) {
        edit(suite, editor -> editor.append(rows), (at, row) -> row, rows);
    }

    void remove(EditableSuite suite, List<RowEditor.At> rows) {
        Set<RowEditor.At> gone = Set.copyOf(rows);
        edit(suite, editor -> editor.remove(rows), (at, row) -> gone.contains(at) ? Value.MISSING : row, List.of());
    }

    void put(EditableSuite suite, Map<RowEditor.At, Value> columns) {
        edit(
                suite,
                editor -> editor.put(columns),
                (at, row) -> {
                    Value.Builder changed = row.toBuilder();
                    columns.getOrDefault(at, Value.MISSING).fields().forEach(changed::put);
                    return changed.build();
                },
                List.of());
    }

    void copyAttachmentsFor(EditableSuite suite) {
        attachmentFolder = suite.mapping().folder().resolve(Attachments.FOLDER);
    }

    @Override
    public void attach(List<Attachment> attachments) {
        Path folder = attachmentFolder;
        if (folder == null) {
            return;
        }
        for (Attachment attachment : attachments) {
            Stream.of(folder, folder.resolve(attachment.fileName()))
                    .filter(path -> Files.notExists(path, LinkOption.NOFOLLOW_LINKS))
                    .forEach(copies::push);
            Attachments.copy(attachment, folder);
        }
    }

    @Override
    public Spec suites() {
        List<Spec> drafted = new ArrayList<>(suites);
        edited.forEach(
                suite -> drafted.set(suite.index(), suites.get(suite.index()).with("cases", draftedCases(suite))));
        return Spec.list(drafted, eval.get("suites").location());
    }

    @Override
    public List<Path> commit() {
        rewrites.forEach(FileRewrite::requireUntouched);
        copies.clear();
        rewrites.forEach(FileRewrite::commit);
        return rewrites.stream().map(FileRewrite::path).toList();
    }

    @Override
    public void close() {
        copies.forEach(path -> path.toFile().delete());
        rewrites.forEach(FileRewrite::close);
    }

    private void edit(
            EditableSuite suite,
            Function<RowEditor, String> edit,
            BiFunction<RowEditor.At, Value, Value> change,
            List<Value> added) {
        FileRewrite rewrite = rewriteOf(suite);
        boolean cells = !header(suite).isEmpty();
        List<Fingerprint> intended = new ArrayList<>();
        suite.forEachRow(suite.rows(), (at, row) -> addFingerprint(change.apply(at, row.value()), cells, intended));
        added.forEach(row -> addFingerprint(row, cells, intended));
        rewrite.write(withEditor(suite, edit));
        edited.add(suite);
        if (!readsAs(suite, cells, intended)) {
            throw rewrite.refuse("its layout is one in which other rows would change too; make this change by hand");
        }
    }

    private boolean readsAs(EditableSuite suite, boolean cells, List<Fingerprint> intended) {
        List<Fingerprint> found = new ArrayList<>();
        try {
            Spec cases = draftedCases(suite);
            suite.forEachRow(
                    suite.inline()
                            ? RowSource.inline(cases)
                            : RowSource.of(Path.of(cases.text()), suite.file().encoding(), path -> {}),
                    (at, row) -> addFingerprint(row.value(), cells, found));
            return found.equals(intended);
        } catch (InvalidInputException e) {
            return false;
        }
    }

    /** Adds the row's fingerprint. In a table every value is text, CRLF is LF, and an empty cell counts as missing. */
    private static void addFingerprint(Value row, boolean cells, List<Fingerprint> rows) {
        Value.Builder normalized = Value.object();
        row.fields().forEach((column, value) -> {
            if (!cells) {
                normalized.put(column, value);
            } else if (!value.isAbsent() && !value.text().isEmpty()) {
                normalized.put(column, value.isText() ? value.text().replace("\r\n", "\n") : Json.write(value));
            }
        });
        if (!row.isMissing()) {
            rows.add(Fingerprint.of(normalized.build()));
        }
    }

    private Spec draftedCases(EditableSuite suite) {
        TextFile draft = rewriteOf(suite).draft();
        return suite.inline()
                ? Yaml.read(draft).get("suites").oneOrMany().get(suite.index()).get("cases")
                : Spec.of(
                        Value.of(suite.casesAt(draft)),
                        suites.get(suite.index()).location());
    }

    private <T> T withEditor(EditableSuite suite, Function<RowEditor, T> use) {
        FileRewrite rewrite = rewriteOf(suite);
        try {
            return use.apply(suite.editor(rewrite.text(), eval));
        } catch (IllegalArgumentException e) {
            throw rewrite.refuse(e.getMessage());
        }
    }

    private FileRewrite rewriteOf(EditableSuite suite) {
        for (FileRewrite rewrite : rewrites) {
            if (isSame(rewrite.path(), suite.file().path())) {
                return rewrite;
            }
        }
        rewrites.add(new FileRewrite(suite.file()));
        return rewrites.get(rewrites.size() - 1);
    }

    /** True if this path, with or without a {@code #list} suffix, refers to the suite's rows. */
    private boolean reads(Spec written, EditableSuite suite) {
        if (!written.value().isText()) {
            return false;
        }
        Path folder = EditableSuite.folderOf(evalFile);
        String path = written.text();
        int hash = path.lastIndexOf('#');
        return isSame(folder.resolve(path), suite.file().path())
                || (hash > 0
                        && isSame(
                                folder.resolve(path.substring(0, hash)),
                                suite.file().path())
                        && (suite.list().isEmpty()
                                || path.substring(hash + 1)
                                        .replaceFirst("^/", "")
                                        .equals(suite.list())));
    }

    private static boolean isSame(Path one, Path other) {
        try {
            return Files.exists(one) && Files.isSameFile(one, other);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + one + ": " + TextFiles.cause(e), e);
        }
    }
}
