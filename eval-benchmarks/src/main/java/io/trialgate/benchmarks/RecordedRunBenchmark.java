package io.trialgate.benchmarks;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.util.Random;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Checks, hashes, grades and stores a file of made-up JSON answers, about 1 KB a case, with five graders. */
public class RecordedRunBenchmark extends WholeProcess {
    private static final String GRADERS = """
            [equals, {type: contains, value: ticket}, {type: regex, pattern: 'T-[0-9]+'}, {type: levenshtein, max_distance: 5},
             {type: json_schema, schema: {required: [ticket, note], properties: {minutes: {type: integer}, note: {type: string}}}}]""";

    @Param({"10", "100000", "1000000"})
    public int cases;

    @Setup
    public void writeCases() throws IOException {
        Random random = new Random(1);
        write("{type: recorded}", GRADERS, IntStream.range(0, cases).mapToObj(i -> row(i, random)));
    }

    @Benchmark
    public void command() throws Exception {
        run(cases - cases / 10);
    }

    /** Every tenth output is cut short. */
    private static Value row(int number, Random random) {
        String note = random.ints(60, 0, 1 << 25)
                .mapToObj(word -> Integer.toString(word, 36))
                .collect(joining(" "));
        String answer = Json.write(Value.object()
                .put("ticket", "T-" + number)
                .put("minutes", random.nextInt(500))
                .put("note", note)
                .build());
        return Value.object()
                .put("id", "c" + number)
                .put("input", "Summarise ticket " + number + ": " + note.substring(0, 100))
                .put("expected", answer)
                .put("output", number % 10 == 9 ? answer.substring(0, 300) : answer)
                .build();
    }
}
