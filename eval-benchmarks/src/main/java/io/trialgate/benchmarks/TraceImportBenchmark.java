package io.trialgate.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** Imports every trace of a large file. Each has two spans that lie half the file apart, and an address to redact. */
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class TraceImportBenchmark extends WholeProcess {
    private static final String OPEN = "{\"resourceSpans\":[{\"resource\":{},\"scopeSpans\":[{\"spans\":[";
    private static final String CLOSE = "]}]}]}\n";

    @Param({"jsonl", "json"})
    public String form = "jsonl";

    @Param("1024")
    public int megabytes;

    private long traces;

    @Setup
    public void writeTraces() throws IOException {
        Files.createDirectories(folder);
        traces = ((long) megabytes << 20) / (span(0, 1).length() + span(0, 2).length()) + 1;
        String between = form.equals("jsonl") ? CLOSE + OPEN : ",";
        try (Writer out = Files.newBufferedWriter(folder.resolve("traces"))) {
            for (long i = 0; i < 2 * traces; i++) {
                out.write(i == 0 ? OPEN : between);
                out.write(span(i % traces, i < traces ? 2 : 1));
            }
            out.write(CLOSE);
        }
    }

    private static String span(long trace, int depth) {
        String question = "Order " + trace + " has not come. Write to user" + trace + "@example.com. "
                + "Where is it now? ".repeat(12);
        return Json.write(Value.object()
                .put("traceId", Long.toHexString(trace + 1))
                .put("spanId", "a" + depth)
                .put("parentSpanId", "a" + (depth - 1))
                .put("startTimeUnixNano", "179000000000000000" + depth)
                .put(
                        "attributes",
                        Value.from(List.of(
                                attribute("gen_ai.operation.name", depth == 1 ? "invoke_agent" : "chat"),
                                attribute("gen_ai.request.model", "m"),
                                attribute("gen_ai.system_instructions", "Answer politely. ".repeat(50)),
                                attribute("gen_ai.input.messages", message("user", question)),
                                attribute(
                                        "gen_ai.output.messages",
                                        message("assistant", "It is on its way. ".repeat(20))))))
                .build());
    }

    private static Map<String, Object> attribute(String key, String text) {
        return Map.of("key", key, "value", Map.of("stringValue", text));
    }

    private static String message(String role, String text) {
        return "[{\"role\":\"" + role + "\",\"parts\":[{\"type\":\"text\",\"content\":\"" + text + "\"}]}]";
    }

    @Benchmark
    public void importAll() throws Exception {
        Value done =
                Json.parse(launch(List.of("import", "traces", "traces", "-o", "cases.jsonl", "--force", "--json")));
        checkState(done.get("cases").equals(Value.of(traces)), "not %s cases: %s", traces, done);
    }
}
