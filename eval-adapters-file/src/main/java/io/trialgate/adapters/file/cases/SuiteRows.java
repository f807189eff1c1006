package io.trialgate.adapters.file.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.adapters.file.rows.RowSource;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.Options;
import io.trialgate.ports.Problems;
import io.trialgate.support.io.AttachmentPaths;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Where a suite's cases are, from its keys {@code cases}, {@code map} and {@code encoding}.
 *
 * @param location that of the key {@code cases}
 */
record SuiteRows(RowSource rows, FieldMapping mapping, Charset encoding, boolean inline, Location location) {
    static SuiteRows read(Options suite) {
        Charset encoding = suite.parsed("encoding", SuiteRows::charset).orElse(UTF_8);
        Set<Field> fields = Field.Part.CASE.fields();
        Map<Field, FieldSource> sources =
                suite.block("map", map -> readMap(map, fields)).orElse(Map.of());
        Spec cases = suite.required("cases", key -> Optional.of(suite.spec(key)));
        boolean inline = cases.value().isList();
        Path path = inline ? null : suite.required("cases", suite::path);
        RowSource rows = path == null ? RowSource.inline(cases) : file(suite, "cases", path, encoding);
        Path folder = path == null ? suite.loading().folder() : AttachmentPaths.folderOf(RowSource.fileOf(path));
        List.of("cases", "map", "encoding").forEach(key -> suite.describe(key, Value.MISSING));

        if (!inline) {
            // Many data sets have a column of this name, which means nothing to a target that is not offered them.
            fields.remove(Field.TOOLS);
        }
        return new SuiteRows(rows, new FieldMapping(sources, fields, folder), encoding, inline, cases.location());
    }

    /** The same rows, of which a column named {@code tools} is read too. */
    SuiteRows withTools() {
        FieldMapping tools = new FieldMapping(Map.of(), Set.of(Field.TOOLS), mapping.folder());
        return new SuiteRows(rows, mapping.and(tools), encoding, inline, location);
    }

    static RowSource file(Options options, String key, Path path, Charset encoding) {
        try {
            return RowSource.of(path, encoding, options.loading().answerFiles()::add);
        } catch (IllegalArgumentException e) {
            throw options.refuse(key, key + ": " + e.getMessage());
        }
    }

    /** Returns a case source whose cursors are made by {@code open}. */
    CaseSource source(Function<Problems, CaseSource.Cursor> open) {
        return new CaseSource() {
            @Override
            public Cursor open(Problems problems) {
                return open.apply(problems);
            }

            @Override
            public boolean isTrusted() {
                return inline;
            }
        };
    }

    private static Map<Field, FieldSource> readMap(Options map, Set<Field> fields) {
        for (Field field : EnumSet.complementOf(Field.Part.CASE.fields())) {
            if (map.has(field.key)) {
                map.problem(
                        field.key, "'" + field.key + "' is no part of a case; give its source in the recorded target");
            }
        }
        return FieldSource.readAll(map, fields);
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name.equalsIgnoreCase("utf-8-sig") ? "UTF-8" : name);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    Words.quote(name) + " is not known; try UTF-8, UTF-16, windows-1252 or Shift_JIS", e);
        }
    }
}
