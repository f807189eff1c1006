package io.trialgate.adapters.file.cases;

import io.trialgate.ports.CaseSource;
import io.trialgate.ports.CaseSourceProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.Problems;
import java.util.List;

/** Provides the cases of a file, or of a list in the eval itself. */
public final class FileCaseSourceProvider implements CaseSourceProvider {
    @Override
    public String type() {
        return "file";
    }

    @Override
    public CaseSource create(Options options) {
        return new LiveCases(SuiteRows.read(options));
    }

    private record LiveCases(SuiteRows suite) implements CaseSource {
        @Override
        public CaseSource.Cursor open(Problems problems) {
            ScriptParser scripts = new ScriptParser(problems);
            return new RowCursor(
                    new RowScan(suite.rows(), suite.mapping(), problems),
                    row -> new CaseSource.Entry(CaseParser.live(row, scripts.read(row)), row.location(), List.of()),
                    () -> {},
                    problems);
        }

        @Override
        public boolean isTrusted() {
            return suite.inline();
        }

        @Override
        public CaseSource withTools() {
            return new LiveCases(suite.withTools());
        }
    }
}
