package io.trialgate.adapters.file.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.adapters.file.rows.RowSource;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.Options;
import io.trialgate.ports.Recording;
import io.trialgate.support.text.BoundedPattern;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Pairs a suite's cases with their recorded responses: row by row, grouped by id, or joined with another file. */
final class RecordedTarget implements Recording {
    final FieldMapping responses;
    private final @Nullable BoundedPattern toolError;
    private final @Nullable Path file;

    RecordedTarget(Options options) {
        Set<Field> fields = Field.Part.RESPONSE.fields();
        Map<Field, FieldSource> sources = FieldSource.readAll(options, fields);
        // Rows are grouped only when that is asked for, since a repeated id is otherwise a mistake.
        fields.remove(Field.TRIAL);
        // Reading a column of this name unasked would change the digest of a recording that has always had one.
        fields.remove(Field.TTFT_MS);
        responses = new FieldMapping(sources, fields, options.loading().folder());
        toolError = options.parsed("tool_error", BoundedPattern::compile).orElse(null);
        file = options.path("file").orElse(null);
        if (file != null) {
            SuiteRows.file(options, "file", file, UTF_8);
        }
    }

    @Override
    public boolean mayTimeFirstToken() {
        FieldSource source = responses.sources().get(Field.TTFT_MS);
        return source != null && !source.places().isEmpty();
    }

    @Override
    public CaseSource cases(Options options) {
        SuiteRows suite = SuiteRows.read(options);
        for (Field field : Field.SCRIPT) {
            FieldSource source = suite.mapping().sources().get(field);
            if (source != null && !source.places().isEmpty()) {
                options.problem(
                        "map",
                        "'" + field.key
                                + "' needs a live target; a recorded conversation goes in the target's 'messages'");
            }
        }
        FieldMapping mapping = suite.mapping().without(Field.SCRIPT);
        boolean hasTrials = responses.sources().containsKey(Field.TRIAL);
        RowSource outputs = file == null ? null : SuiteRows.file(options, "cases", file, suite.encoding());
        return suite.source(problems -> {
            ResponseParser recorded = new ResponseParser(responses, toolError, suite.location(), problems);
            if (outputs != null) {
                RowScan cases = new RowScan(suite.rows(), mapping, problems);
                RowScan joined = new RowScan(outputs, identity(mapping).and(responses), problems);
                return new GroupCursor(new GroupedCases(cases, joined, hasTrials, recorded, problems), problems);
            }
            RowScan pass = new RowScan(suite.rows(), mapping.and(responses), problems);
            return hasTrials
                    ? new GroupCursor(new GroupedCases(pass, null, true, recorded, problems), problems)
                    : new RowCursor(pass, recorded::entry, () -> recorded.finish(pass.columns), problems);
        });
    }

    /** The mapping that identifies a joined row's case: the suite's own sources for id, input and attachments, or columns with those names. */
    private static FieldMapping identity(FieldMapping cases) {
        Set<Field> fields = EnumSet.of(Field.ID, Field.INPUT, Field.ATTACHMENTS);
        Map<Field, FieldSource> sources = new HashMap<>(cases.sources());
        sources.keySet().retainAll(fields);
        return new FieldMapping(sources, fields, fields, cases.folder());
    }
}
