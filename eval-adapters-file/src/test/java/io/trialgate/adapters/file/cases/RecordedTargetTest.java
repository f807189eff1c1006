package io.trialgate.adapters.file.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordedTargetTest {
    private Folder folder;

    @BeforeEach
    void create(@TempDir Path path) {
        folder = new Folder(path);
    }

    private List<String> outputs(String target, String suite) throws IOException {
        return folder.recorded(target, suite).stream()
                .map(entry -> entry.testCase().id()
                        + entry.recorded().stream()
                                .map(trial -> trial.response() == null
                                        ? "none"
                                        : trial.response().output().toString())
                                .toList())
                .map(line -> line.replace('"', '\''))
                .toList();
    }

    @Test
    void emptyTextIsAnOutputAndNullIsNone() throws IOException {
        folder.withRows("a.jsonl", "'id':1,'output':''", "'id':2,'output':null,'details':1", "'id':3")
                .with("a.csv", "id,output\n1,\n");
        assertThat(outputs("{}", "cases: a.jsonl")).containsExactly("1['']", "2[none]", "3[none]");
        assertThat(outputs("{}", "cases: a.csv")).containsExactly("1['']");
    }

    @Test
    void outputsThatAreAllNullDidNotRun() throws IOException {
        folder.withRows("a.jsonl", "'id':1,'output':null", "'id':2,'output':null");
        assertThat(outputs("{}", "cases: a.jsonl")).containsExactly("1[none]", "2[none]");
        assertThat(outputs("{output: output}", "cases: a.jsonl")).containsExactly("1[none]", "2[none]");
    }

    @Test
    void theAnswerKeyIsNeverAlsoTheOutput() throws IOException {
        folder.withRows("a.jsonl", "'input':'q','response':'a'");
        assertThatThrownBy(() -> outputs("{}", "{cases: a.jsonl, map: {expected: response}}"))
                .hasMessageContaining("no row has a recorded output");
    }

    @Test
    void aTranscriptGivesTheInputAndTheOutput() throws IOException {
        folder.withRows(
                "a.jsonl",
                "'latency_ms':1.5,'latency':9,'usage':{'total':3},'messages':[{'role':'user','content':'q'},{'role':'assistant','content':'a'}]");
        CaseSource.Entry entry = folder.recorded("{}", "cases: a.jsonl").get(0);
        Response response = entry.recorded().get(0).response();
        assertThat(entry.testCase().task().text()).isEqualTo("[{\"role\":\"user\",\"content\":\"q\"}]");
        assertThat(List.of(
                        response.output().text(),
                        response.latency(),
                        response.usage().tokens()))
                .containsExactly("a", Duration.ofNanos(1_500_000), 3L);
        assertThat(folder.warnings).singleElement().asString().contains("latency");
    }

    @Test
    void scatteredRowsAreGroupedInTheOrderOfTheirTrials() throws IOException {
        List<String> rows = new ArrayList<>();
        for (int id = 0; id < 5000; id++) {
            for (int trial : new int[] {2, 9, 10}) {
                rows.add("'id':%s,'n':%s,'output':%s".formatted(id, trial, id + trial));
            }
        }
        Collections.shuffle(rows, new Random(1));
        folder.withRows("a.jsonl", rows.toArray(String[]::new));
        assertThat(new HashSet<>(outputs("trial: n", "cases: a.jsonl")))
                .isEqualTo(IntStream.range(0, 5000)
                        .mapToObj(id -> id + List.of(id + 2, id + 9, id + 10).toString())
                        .collect(Collectors.toSet()));
    }

    @Test
    void trialsMustBeDistinctAndAgreeOnTheirCase() throws IOException {
        folder.withRows(
                "a.jsonl",
                "'id':1,'n':1,'output':1,'expected':1",
                "'id':1,'n':2,'output':1,'expected':2",
                "'id':2,'n':1,'output':1",
                "'id':2,'n':1.0,'output':1");
        assertThatThrownBy(() -> outputs("trial: n", "cases: a.jsonl"))
                .hasMessageContainingAll(
                        "a.jsonl:2: this row and",
                        "a.jsonl:1",
                        "differ in 'expected'",
                        "a.jsonl:4: trial \"1\"",
                        "a.jsonl:3");
    }

    @Test
    void anotherFileIsJoinedById() throws IOException {
        folder.with("out.csv", "id,n,output\n9,1,spare\n010,2,b\n010,1,a\n");
        String suite = "cases: [{id: 010, input: q}, {id: 2, input: r}]";
        assertThat(outputs("{file: out.csv, trial: n}", suite)).containsExactly("010['a', 'b']", "2[none]");
        assertThatThrownBy(() -> outputs("file: out.csv", suite))
                .hasMessageContainingAll("out.csv:4", "is repeated", "out.csv:3");
    }

    @Test
    void aJoinedRowNamesItsCaseByTheMappedColumnOrTheIdOrTheInput() throws IOException {
        folder.withRows("a.jsonl", "'key':1", "'key':2", "'input':'q'")
                .withRows("out.jsonl", "'key':1,'output':1", "'id':2,'output':2", "'input':'q','output':3");
        assertThat(outputs("file: out.jsonl", "{cases: a.jsonl, map: {id: key}}"))
                .containsExactly("1[1]", "2[2]", Case.idFor(Value.of("q")) + "[3]");
    }

    @Test
    void onlyToolErrorIsDescribed() throws IOException {
        folder.with("out.csv", "id\n");
        Spec target = Spec.of(Value.from(Map.of("file", "out.csv", "output", "a", "tool_error", "^E")), Location.NONE);
        Value description = new Loading(Plugins.installed(), folder.path, true, new Problems())
                .require(target, options -> {
                    new RecordedTargetProvider().create(options);
                    return options.description();
                });
        assertThat(description).hasToString("{\"tool_error\":\"^E\"}");
    }
}
