package io.trialgate.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BenchmarksTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ns/op | 121 | 10    | 1 | WORSE   A.b type=x (avgt): 100.000 +/- 10.000 ns/op -> 121.000
            ns/op | 120 | 10    | 0 | 0 worse, 0 better, 2 within
            ns/op | 500 | 400   | 0 | 0 worse, 0 better, 2 within
            ns/op | 79  | 10    | 0 | better  A.b
            ops/s | 79  | 10    | 1 | WORSE
            ops/s | 121 | 10    | 0 | better  A.b
            ns/op | 500 | "NaN" | 2 | at least 3 iterations
            """)
    void onlyAChangeBeyondTheErrorBarsCounts(String unit, int score, String error, int exit, String words)
            throws IOException {
        assertThat(compare(result("x", 100, "10", unit, 0), result("x", score, error, unit, 0)))
                .isEqualTo(exit);
        assertThat(printed.toString(UTF_8)).contains(words);
    }

    @Test
    void allocationCountsFromAWholeByte() throws IOException {
        String before = result("x", 100, "10", "ns/op", 0.001);
        assertThat(compare(before, result("x", 100, "10", "ns/op", 0.2))).isZero();
        assertThat(compare(before, result("x", 100, "10", "ns/op", 16))).isEqualTo(1);
        assertThat(printed.toString(UTF_8)).contains("WORSE   A.b type=x (avgt) allocation");
    }

    @Test
    void otherParametersOrUnitsAreNoPass() throws IOException {
        String before = result("x", 100, "10", "ns/op", 0);
        assertThat(compare(before, result("y", 100, "10", "ns/op", 0))).isEqualTo(2);
        assertThat(printed.toString(UTF_8)).contains("4 in one file only");
        assertThat(compare(before, result("x", 100, "10", "us/op", 0))).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[]", "{}", "[{}]", "a,b"})
    void aFileWithoutResultsIsNamed(String content) throws IOException {
        assertThat(compare(result("x", 100, "10", "ns/op", 0), content)).isEqualTo(2);
        assertThat(printed.toString(UTF_8)).contains("after.json");
    }

    @Test
    void wrongArgumentsAreRefusedBeforeAnythingRuns() {
        assertThat(run("--compare", "one.json")).isEqualTo(2);
        assertThat(run("--against", folder.resolve("absent.json").toString())).isEqualTo(2);
        assertThat(printed.toString(UTF_8)).contains("--compare BEFORE.json AFTER.json", "absent.json: there is no");
    }

    private int compare(String before, String after) throws IOException {
        return run(
                "--compare",
                Files.writeString(folder.resolve("before.json"), before).toString(),
                Files.writeString(folder.resolve("after.json"), after).toString());
    }

    private int run(String... arguments) {
        PrintStream out = new PrintStream(printed, true, UTF_8);
        return Benchmarks.compare(List.of(arguments), out, out);
    }

    private static String result(String type, int score, String error, String unit, double bytes) {
        return """
                [{"benchmark": "io.trialgate.benchmarks.A.b", "mode": "avgt", "params": {"type": "%s"},
                  "primaryMetric": {"score": %s, "scoreError": %s, "scoreUnit": "%s"},
                  "secondaryMetrics": {"gc.alloc.rate.norm": {"score": %s, "scoreError": 0.0, "scoreUnit": "B/op"}}}]
                """.formatted(type, score, error, unit, bytes);
    }
}
