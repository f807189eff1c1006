package io.trialgate.adapters.report;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.trialgate.domain.Case;
import io.trialgate.runtime.Run;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReportTest {
    private final Runs runs = new Runs();

    @Test
    void hasARowForEachTrialAndLeavesWhatWasNotMeasuredEmpty() throws IOException {
        assertThat(rows(runs.mixed()))
                .extracting(row -> Stream.of("case", "status", "output", "score:same", "cost", "run_state")
                        .map(row::getField)
                        .collect(joining("|")))
                .containsExactly(
                        "right|passed|yes|1||complete",
                        "wrong|failed|no|0||complete",
                        "open|grader_error|undecided|||complete");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+2", "+A1", "-A1", "@SUM(A1)", "\tx", " \n=1", "\u00a0=1", "＝1"})
    void noCellIsAFormula(String text) throws IOException {
        assertThat(rows(runs.of(Runs.suite(Case.of("a", text, "x")))).get(0).getField("output"))
                .isEqualTo("'" + text);
    }

    @Test
    void otherTextIsKeptUpToWhatACellHolds() throws IOException {
        String text = "a=b, \"c\"\n日本語 😀";
        List<NamedCsvRecord> rows = rows(runs.of(Runs.suite(Case.of(text, "x"), Case.of("y".repeat(50_000), "x"))));
        assertThat(rows.get(0).getField("output")).isEqualTo(text);
        assertThat(rows.get(1).getField("output")).hasSizeLessThan(32_767).endsWith("…");
    }

    private List<NamedCsvRecord> rows(Run run) throws IOException {
        return CsvReader.builder().ofNamedCsvRecord(runs.report(run, "csv").substring(1)).stream()
                .toList();
    }
}
