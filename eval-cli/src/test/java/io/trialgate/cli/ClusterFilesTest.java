package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Clusters on their way through case files and the store. */
class ClusterFilesTest {
    private static final String CSV =
            "id,input,expected,output,cluster\na,q1,y,y,lease\nb,q2,y,n,lease\nc,q3,y,y,\nd,q4,y,y,\n";

    @TempDir
    Path folder;

    @BeforeEach
    void writeEval() throws IOException {
        write("one.csv", CSV);
        write("two.jsonl", "{\"id\": \"z\", \"input\": \"z\", \"expected\": \"y\", \"output\": \"y\"}\n");
        write("eval.yaml", """
                name: e
                target: {type: recorded, identity: {git: abc}}
                suites:
                  - {name: one, cases: one.csv, graders: [equals]}
                  - {name: two, cases: two.jsonl, graders: [equals]}
                gate: [{metric: pass_rate, min: 0.5}]
                """);
    }

    @Test
    void aColumnRelatesCasesAndEmptyCellsDoNot() {
        assertThat(type("run", eval()).out()).contains("one: its cases form 3 clusters");
    }

    @Test
    void copiesAreRelatedThoughTheirGradersDifferAndCheckNamesThem() throws IOException {
        write("two.jsonl", """
                {"id": "x", "input": "z", "expected": "y", "output": "y", "graders": ["contains"]}
                {"id": "y", "input": "z", "expected": "y", "output": "y"}
                """);
        assertThat(type("run", eval()).out()).contains("two: its cases form 1 cluster");
        assertThat(type("check", eval()).out()).contains("the same input as two/x");
    }

    @Test
    void aCaseThatIsAddedOrMovedKeepsItsCluster() {
        type("run", eval());
        assertThat(type("cases", "add", "b", eval(), "--to", "two", "--id", "e", "--reason", "why")
                        .exit())
                .isZero();
        assertThat(type("cases", "move", "a", eval(), "--to", "two", "--reason", "why")
                        .exit())
                .isZero();
        assertThat(folder.resolve("two.jsonl")).content().containsPattern("(?s)lease.*\n.*lease");
    }

    @Test
    void exportedCasesKeepTheirClusters() {
        type("run", eval());
        type("export", "latest", "--cases", folder.resolve("out").toString());
        assertThat(folder.resolve("out/one.jsonl")).content().containsPattern("\"cluster\": ?\"lease\"");
    }

    @Test
    void aPurgedCaseStaysInItsCluster() {
        type("run", eval());
        Typed purge = type("purge", "--case", "a");
        assertThat(purge.exit()).as(purge.err()).isZero();
        assertThat(type("gate").out()).contains("one: its cases form 3 clusters");
    }

    @Test
    void runningRelatedCasesAgainDoesNotMakeThemIndependent() throws IOException {
        write(
                "one.csv",
                IntStream.range(0, 60)
                        .mapToObj(i -> "q" + i + ",y,y,k" + i % 3)
                        .collect(Collectors.joining("\n", "input,expected,output,cluster\n", "")));
        write(
                "eval.yaml",
                Files.readString(Path.of(eval())).replace("min: 0.5", "min: 0.9, confidence: 0.95, suite: one"));
        type("run", eval());
        type("run", eval());
        Typed refused = type("promote", "latest", "--approver", "owner");
        assertThat(refused.exit()).isOne();
        assertThat(refused.out() + refused.err()).contains("over all runs of this build");
    }

    private String eval() {
        return folder.resolve("eval.yaml").toString();
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    private Typed type(String... arguments) {
        return Typed.command(folder.resolve("store"), false, arguments);
    }
}
