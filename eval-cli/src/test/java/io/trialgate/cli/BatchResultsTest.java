package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchResultsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"{type: recorded}", "{type: recorded, output: /response/body}"})
    void aFailedRowIsNotRunWhereverTheTargetPoints(String target) throws IOException {
        Files.writeString(folder.resolve("results.jsonl"), """
                {"custom_id": "a", "response": {"status_code": 200, "body": {"choices": [{"message": {"role": "assistant", "content": "Hi"}}]}}}
                {"custom_id": "b", "response": {"status_code": 503, "body": {"detail": "busy"}}}
                {"custom_id": "c", "result": {"type": "expired"}}
                """);
        Path eval = Files.writeString(folder.resolve("eval.yaml"), "{name: e, target: " + target + """
                , suites: [{name: s, cases: results.jsonl, map: {id: custom_id},
                 graders: [{type: contains, value: assistant, negate: true}]}]}""");
        Typed run = Typed.command(folder.resolve("store"), false, "run", eval.toString());
        assertThat(run.out()).contains("1/3", "2 not_run", "INCONCLUSIVE");
        assertThat(run.err()).contains("results.jsonl:2", "status 503");
    }
}
