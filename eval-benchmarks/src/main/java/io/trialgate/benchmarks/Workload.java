package io.trialgate.benchmarks;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Made-up recorded trials, of about 700 bytes each but for transcripts. A tenth fail, unless it says otherwise. */
enum Workload {
    PLAIN,
    CSV,
    JAPANESE,
    /** Nine in ten fail. */
    FAILING,
    /** Each case adds a pattern and a phrase of its own. */
    OWN_GRADERS,
    /** Four rows share each id. */
    REPEATS,
    /** Twenty messages with six tool calls, about 4 KB. */
    TRANSCRIPTS;

    /** Writes {@code eval.yaml} and its cases. */
    void write(Path folder, int trials) throws IOException {
        String file = this == CSV ? "cases.csv" : "cases.jsonl";
        Random random = new Random(1);
        try (Writer out = Files.newBufferedWriter(folder.resolve(file))) {
            out.write(this == CSV ? "id,input,expected,output\n" : "");
            for (int i = 0; i < trials; i++) {
                Value row = row(i, random);
                out.write((this == CSV ? cells(row) : Json.write(row)) + "\n");
            }
        }
        String columns = this == REPEATS ? ", trial: trial" : this == TRANSCRIPTS ? ", messages: messages" : "";
        Files.writeString(folder.resolve("eval.yaml"), """
                name: scale
                target: {type: recorded, identity: {git: survey}%s}
                suites: [{name: s, cases: %s, graders: [contains, {type: token_f1, min: 0.8}]}]
                gate: [{metric: pass_rate, min: 0.05}]
                """.formatted(columns, file));
    }

    private Value row(int number, Random random) {
        int id = this == REPEATS ? number / 4 : number;
        Random ofCase = new Random(id);
        String answer = "T-" + id + " " + words(35, ofCase);
        String output = (number % 10 == 9) == (this == FAILING) ? answer : words(35, random);
        Value.Builder row = Value.object()
                .put("id", "c" + id)
                .put("input", words(25, ofCase) + "?")
                .put("expected", answer);
        return (switch (this) {
                    case TRANSCRIPTS -> row.put("messages", transcript(output, random));
                    case REPEATS -> row.put("output", output).put("trial", number % 4 + 1);
                    case OWN_GRADERS ->
                        row.put("output", output)
                                .put(
                                        "graders",
                                        Value.from(List.of(
                                                Map.of("type", "regex", "pattern", "T-" + id + "\\b"),
                                                Map.of(
                                                        "type",
                                                        "contains",
                                                        "name",
                                                        "phrase",
                                                        "value",
                                                        answer.substring(10, 30)))));
                    default -> row.put("output", output);
                })
                .build();
    }

    private Value transcript(String output, Random random) {
        List<Map<String, Object>> messages = new ArrayList<>();
        for (int turn = 0; turn < 6; turn++) {
            Map<String, String> function = Map.of("name", "look_up", "arguments", "{\"page\": " + turn + "}");
            messages.add(Map.of("role", "user", "content", words(20, random)));
            messages.add(
                    Map.of("role", "assistant", "tool_calls", List.of(Map.of("id", "t" + turn, "function", function))));
            messages.add(Map.of("role", "tool", "tool_call_id", "t" + turn, "content", words(30, random)));
        }
        messages.add(Map.of("role", "user", "content", words(20, random)));
        messages.add(Map.of("role", "assistant", "content", output));
        return Value.from(messages);
    }

    private String words(int count, Random random) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) {
            if (this == JAPANESE) {
                text.append((char) ('一' + random.nextInt(2000))).append((char) ('あ' + random.nextInt(80)));
            } else {
                text.append(i == 0 ? "" : " ").append(Integer.toString(random.nextInt(Integer.MAX_VALUE), 36));
            }
        }
        return text.toString();
    }

    private static String cells(Value row) {
        return row.fields().values().stream()
                .map(cell -> '"' + cell.text() + '"')
                .collect(joining(","));
    }
}
