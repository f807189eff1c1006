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

/** Chooses how a suite's cases meet their recorded responses: row by row, grouped by id, or joined with another file. */
final class RecordedTarget implements Recording {
    final Mapping responses;
    private final @Nullable BoundedPattern toolError;
    private final @Nullable Path file;

    RecordedTarget(Options options) {
        Set<Field> fields = Field.Part.RESPONSE.fields();
        Map<Field, Source> sources = Source.readAll(options, fields);
        // Rows are grouped only when that is asked for, since a repeated id is otherwise a mistake.
        fields.remove(Field.TRIAL);
        responses = new Mapping(sources, fields);
        toolError = options.parsed("tool_error", BoundedPattern::compile).orElse(null);
        file = options.path("file").orElse(null);
        if (file != null) {
            SuiteRows.file(options, "file", file, UTF_8);
        }
    }

    @Override
    public CaseSource cases(Options options) {
        SuiteRows suite = SuiteRows.read(options);
        boolean hasTrials = responses.sources().containsKey(Field.TRIAL);
        RowSource outputs = file == null ? null : SuiteRows.file(options, "cases", file, suite.encoding());
        return suite.source(problems -> {
            Responses recorded = new Responses(responses, toolError, suite.location(), problems);
            if (outputs != null) {
                Pass cases = new Pass(suite.rows(), suite.mapping(), problems);
                Pass joined = new Pass(outputs, responses.and(identity(suite.mapping())), problems);
                return new GroupCursor(new Groups(cases, joined, hasTrials, recorded, problems), problems);
            }
            Pass pass = new Pass(suite.rows(), suite.mapping().and(responses), problems);
            return hasTrials
                    ? new GroupCursor(new Groups(pass, null, true, recorded, problems), problems)
                    : new RowCursor(pass, recorded::entry, () -> recorded.finish(pass.columns), problems);
        });
    }

    /** A row of the other file tells its case as the case's own row does, or by columns named for the id and input. */
    private static Mapping identity(Mapping cases) {
        Set<Field> fields = EnumSet.of(Field.ID, Field.INPUT);
        Map<Field, Source> sources = new HashMap<>(cases.sources());
        sources.keySet().retainAll(fields);
        return new Mapping(sources, fields, fields);
    }
}
