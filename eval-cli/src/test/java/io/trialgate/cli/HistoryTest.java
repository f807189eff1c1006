package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    private static final String EXAMPLE = "../examples/recorded/eval.yaml";

    @TempDir
    Path folder;

    @Test
    void theRecordSaysWhoAndWhereAndAdmitsWhatItDoesNotKnow() throws Exception {
        Value context = Typed.command(
                        Map.of(
                                "TRIALGATE_STORE",
                                store().toString(),
                                "GITHUB_ACTOR",
                                "release-bot",
                                "GITHUB_SHA",
                                "3f2a1c9"),
                        false,
                        "run",
                        EXAMPLE,
                        "--json")
                .json()
                .get("context");
        assertThat(context.get("ci"))
                .isEqualTo(Value.from(Map.of("actor", "release-bot", "commit", "3f2a1c9", "job", "unknown")));
        assertThat(context.get("region").text()).isEqualTo("unknown");
        assertThat(context.at("/dependencies/guava").text()).matches("\\d.*-jre");
        assertThat(Path.of(context.get("results").text(), "run.json")).exists();
        assertThat(type("report", "--format", "html").out()).contains("actor release-bot");
        assertThat(type("show", "--manifest").out()).contains("  \"type\": \"recorded\"");
        assertThat(type("show", "--manifest", "--json").json().fields()).containsKeys("dataset", "gate");
    }

    @Test
    void listFiltersAndMarksPromotions() throws Exception {
        String passed = run();
        type("promote", passed, "--approver", "approver");
        String failed = run("--set", "gate.0.min=0.95");
        String other = run("--set", "name=other");

        assertThat(type("list", "--decision", "fail").out()).contains(failed).doesNotContain(passed, other);
        assertThat(type("list", "--eval", "shop-support", "--decision", "pass").out())
                .containsPattern(passed + ".*promoted")
                .doesNotContain(failed, other);
        type("revoke", passed, "--by", "approver");
        assertThat(type("list").out()).containsPattern(passed + ".*revoked");
        assertThat(type("list", "--eval", "none").out()).contains("No run matches");
        assertThat(type("list", "--decision", "maybe").exit()).isEqualTo(2);
    }

    @Test
    void aDamagedRunHidesNoOther() throws Exception {
        String sound = run();
        String damaged = run();
        Files.writeString(store().resolve("runs/" + damaged + "/run.json"), "{");
        Typed list = type("list");
        assertThat(list.out()).contains(sound).containsPattern(damaged + " +damaged");
        assertThat(list.err()).contains("run.json");
        assertThat(list.exit()).isEqualTo(2);
        assertThat(page()).contains(sound, damaged + " is not shown");
    }

    @Test
    void aLineBreaksOnlyWhereItsOwnEvaluatorChanges() throws Exception {
        type("promote", run(), "--approver", "<i>approver");
        run("--set", "gate.0.min=0.5");
        String unbroken = page();
        assertThat(unbroken)
                .contains(">G</text>", "Promoted", "&lt;i&gt;approver")
                .doesNotContain(">E</text>", "<i>");
        assertThat(unbroken.split("<polyline", -1)).hasSameSizeAs(unbroken.split("<figure", -1));
        run("--set", "gate.0.min=0.5", "--set", "suites.0.graders=[{type: regex, pattern: e}]");
        String[] suites = page().split("<h2>", -1);
        assertThat(suites[1]).contains(">E</text>");
        assertThat(suites[1].split("</figure>", -1)[0].split("<polyline", -1)).hasSize(3);
        assertThat(suites[2].split("</figure>", -1)[0]).containsOnlyOnce("<polyline");
    }

    @Test
    void exportWritesEachSuiteButReplacesNoFileAndRefusesPurgedCases() throws Exception {
        run();
        Path cases = folder.resolve("cases");
        assertThat(type("export", "--cases", cases.toString()).exit()).isZero();
        assertThat(Files.readAllLines(cases.resolve("answers.jsonl"))).hasSize(10);
        assertThat(type("export", "--cases", cases.toString()).err()).contains("exists");
        assertThat(type("run", EXAMPLE, "--cases-from", "latest").err()).contains("regrade");
        assertThat(type("purge", "--case", "abroad").exit()).isZero();
        Path later = folder.resolve("later");
        assertThat(type("export", "--cases", later.toString()).err()).contains("only 9 of 10");
        assertThat(later).doesNotExist();
    }

    private String page() throws IOException {
        Path file = folder.resolve("history.html");
        assertThat(type("history", "-o", file.toString()).exit()).isZero();
        return Files.readString(file);
    }

    private String run(String... options) throws Exception {
        return type(Stream.concat(
                                Stream.of("run", EXAMPLE, "--json", "--set", "target.identity.git=3f2a1c9"),
                                Stream.of(options))
                        .toArray(String[]::new))
                .json()
                .get("run")
                .text();
    }

    private Path store() {
        return folder.resolve("store");
    }

    private Typed type(String... arguments) {
        return Typed.command(store(), false, arguments);
    }
}
