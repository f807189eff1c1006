package io.trialgate.adapters.agent.command;

import static io.trialgate.adapters.agent.command.Programs.command;
import static io.trialgate.adapters.agent.command.Programs.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.FinalState;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingInput;
import io.trialgate.support.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class CommandGraderTest {
    @TempDir
    Path folder;

    @TempDir
    Path workdir;

    private ConfiguredGrader load(Spec spec, boolean trusted) {
        return new Loading(Plugins.installed(), folder, trusted, new Problems(), Programs.variables())
                .require(spec, ConfiguredGrader::read);
    }

    private Grade grade(Spec spec) throws InterruptedException {
        FinalState state = new FinalState() {
            @Override
            public Value state() {
                return Value.from(Map.of("a", 1));
            }

            @Override
            public Optional<Path> workdir() {
                return Optional.of(workdir);
            }
        };
        return load(spec, true).grade(new GradingInput(Case.of("q", "key"), Response.of("say 4"), state));
    }

    @Test
    void itRunsInTheTrialsFolderAndReadsTheView() throws Exception {
        assertThat(grade(shell("cat > view; test -z \"$OTHER\"").with("extract", "\\d"))
                        .passed())
                .isTrue();
        Value view = Json.parse(Files.readString(workdir.resolve("view")));
        assertThat(Stream.of("/input", "/output", "/expected", "/state/a")
                        .map(at -> view.at(at).text()))
                .containsExactly("q", "4", "key", "1");
    }

    @Test
    void theAgentsFileNeverRunsInPlaceOfOneInAListedFolder() throws Exception {
        Files.writeString(Files.createDirectory(folder.resolve("tests")).resolve("check.sh"), "exit 1");
        Files.writeString(Files.createDirectory(workdir.resolve("tests")).resolve("check.sh"), "exit 0");

        assertThat(grade(Programs.command("sh", "tests/check.sh").with("files", "tests"))
                        .verdict())
                .isEqualTo(Grade.Verdict.FAIL);
        assertThat(grade(shell("sh tests/check.sh").with("files", "tests")).reason())
                .contains("has another tests");
    }

    @Test
    void aCrashDoesNotPassByBeingNegated() throws Exception {
        assertThat(grade(shell("echo Traceback >&2; exit 1").with("negate", true))
                        .verdict())
                .isEqualTo(Grade.Verdict.ERROR);
        assertThat(grade(shell("exit 2").with("negate", true)).verdict()).isEqualTo(Grade.Verdict.ERROR);
        assertThat(grade(shell("grep -q absent").with("negate", true)).passed()).isTrue();
    }

    @Test
    void withNoFolderItGetsAnEmptyOneThatIsRemoved() throws Exception {
        Grade grade = load(shell("ls -A; touch left; pwd; exit 1"), true)
                .grade(new GradingInput(Case.of("q", "a"), Response.of("")));
        assertThat(grade.reason()).startsWith("the program ended with exit code 1: /");
        assertThat(Path.of(grade.reason().substring(grade.reason().indexOf('/'))))
                .doesNotExist();
    }

    @Test
    void aFailShowsTheEndOfAllThatWasPrinted() throws Exception {
        Grade grade = grade(shell("head -c 1000000 /dev/zero; echo 1 failed; echo sorry >&2; exit 2"));
        assertThat(grade.verdict()).isEqualTo(Grade.Verdict.FAIL);
        assertThat(grade.reason()).contains("exit code 2").endsWith("1 failed\nsorry");
    }

    /** A tilde is a line end. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"pass": true, "reason": "tidy"}   | 0 |     | PASS  | 1   | tidy
            {"pass": true, "score": 0.4}       | 0 |     | PASS  | 0.4 | ``
            {"score": 0.7}                     | 0 | 0.7 | PASS  | 0.7 | ``
            Passed: 12, Failed: 0~# pass 12    | 0 |     | PASS  | 1   | ``
            {"passed": 12, "success": true}    | 0 |     | PASS  | 1   | ``
            {"pass": false, "reason": "rude"}  | 0 |     | FAIL  | 0   | rude
            {"pass": false, "score": 0.9}      | 0 | 0.5 | FAIL  | 0.9 | stated a fail
            {"pass": true, "score": 0.3}       | 0 | 0.5 | FAIL  | 0.3 | at least 0.5
            {"pass": true}                     | 3 |     | FAIL  | 0   | exit code 3
            {"score": 1}                       | 3 | 0.5 | FAIL  | 0   | exit code 3
            {"score": 0.9}                     | 0 |     | ERROR | 0   | no 'min'
            {"pass": true}                     | 0 | 0.5 | ERROR | 0   | no score
            done                               | 0 | 0.5 | ERROR | 0   | no score
            {"score": 7}                       | 0 | 0.5 | ERROR | 0   | from 0 to 1
            {"score": null}                    | 0 |     | ERROR | 0   | from 0 to 1
            {"pass": "false"}                  | 0 |     | ERROR | 0   | not true or false
            {"pass": null}                     | 0 |     | ERROR | 0   | not true or false
            {"pass": false, "pass": true}      | 0 |     | ERROR | 0   | one JSON object
            loading~{"pass": true}             | 0 |     | ERROR | 0   | one JSON object
            {'pass': False}                    | 0 |     | ERROR | 0   | one JSON object
            { reason: 'x', pass: false }       | 0 |     | ERROR | 0   | one JSON object
            [{"score": 0}]                     | 0 |     | ERROR | 0   | one JSON object
            {"Pass": false}                    | 0 |     | ERROR | 0   | one JSON object
            {"pass": true, "success": false}   | 0 |     | ERROR | 0   | one JSON object
            False                              | 0 |     | ERROR | 0   | one JSON object
            """)
    void aPrintedVerdictIsTheGradeOnlyIfItIsClear(
            String printed, int exit, String min, Grade.Verdict verdict, double score, String reason) throws Exception {
        Files.writeString(workdir.resolve("printed"), printed.replace('~', '\n'));
        Spec spec = shell("echo a log >&2; cat printed; exit " + exit);
        Grade grade = grade(min == null ? spec : spec.with("min", Double.valueOf(min)));
        assertThat(grade).extracting(Grade::verdict, Grade::score).containsExactly(verdict, score);
        assertThat(grade.reason()).contains(reason);
    }

    @Test
    void aVerdictIsNotLostAmongLongLogsOrOnStandardError() throws Exception {
        String fail = "echo '{\"pass\": false}'";
        assertThat(grade(shell(fail + "; seq 9000 >&2")).verdict()).isEqualTo(Grade.Verdict.FAIL);
        assertThat(grade(shell(fail + "; seq 9000")).verdict()).isEqualTo(Grade.Verdict.ERROR);
        assertThat(grade(shell(fail + " >&2")).verdict()).isEqualTo(Grade.Verdict.ERROR);
    }

    @Test
    void aStatedPassWithAFailingExitFailsEvenWhenNegated() throws Exception {
        assertThat(grade(shell("echo '{\"pass\": true}'; exit 1").with("negate", true))
                        .verdict())
                .isEqualTo(Grade.Verdict.FAIL);
    }

    @Test
    void noVerdictIsAnErrorEvenWhenNegated() throws Exception {
        for (Spec spec : List.of(
                shell("exit 75"),
                shell("head -c 17000000 /dev/zero"),
                shell("sleep 60").with("timeout", "50ms"),
                shell("true").with("expected", "/metadata/none"))) {
            assertThat(grade(spec.with("negate", true)).verdict()).isEqualTo(Grade.Verdict.ERROR);
        }
        Programs.script(folder.resolve("check"), "");
        Files.writeString(folder.resolve("check"), "#!/no/such/interpreter\n");
        assertThat(grade(command("./check")).verdict()).isEqualTo(Grade.Verdict.ERROR);
    }

    @Test
    void theUsersFilesAreHashedAndTheAgentCannotReplaceThem() throws Exception {
        Programs.script(folder.resolve("check"), "echo real; exit 1");
        assertThat(grade(command("sh", "check")).reason()).contains("list it under files");
        Programs.script(workdir.resolve("check"), "exit 0");
        Spec listed = command("sh", "./check").with("files", "check");
        assertThat(grade(listed).reason()).endsWith("real");
        assertThat(grade(command("./check")).reason()).endsWith("real");
        Value before = load(listed, true).description();
        assertThat(before.toString()).doesNotContain(folder.toString());
        Programs.script(folder.resolve("check"), "exit 0");
        assertThat(load(listed, true).description()).isNotEqualTo(before);
    }

    @Test
    void itRunsLastAndNeverFromADataFile() {
        assertThat(load(command("true"), true).isDeterministic()).isFalse();
        assertThatThrownBy(() -> load(command("true"), false)).hasMessageContaining("cannot start a program");
    }
}
