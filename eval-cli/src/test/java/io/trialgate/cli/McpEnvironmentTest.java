package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.domain.Case;
import io.trialgate.domain.CaseSetup;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Violation;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Target;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class McpEnvironmentTest {
    private static final Spec BLIND = Spec.type("mcp").with("command", MadeUpServer.command());
    private static final Spec SERVER = BLIND.with("state", "dump");
    private static final Spec DONE = Spec.type("contains").with("value", "Done");

    private final Trialgate trialgate = Trialgate.builder().build();
    private final List<ToolResult> told = new CopyOnWriteArrayList<>();
    private final List<String> offered = new CopyOnWriteArrayList<>();
    /** Makes the calls that its input lists. */
    private final Target agent = Target.agent((task, attempt) -> {
        attempt.tools().forEach(tool -> offered.add(tool.name()));
        for (Value call : task.input().items()) {
            told.add(attempt.call(call.get(0).text(), call.get(1)));
        }
        return "Done.";
    });

    @TempDir
    Path folder;

    @Test
    void everyPageOfToolsIsOfferedButTheStateToolCannotBeCalled() {
        assertThat(only(eval(SERVER, suite(calls("dump", Map.of())))).status()).isEqualTo(Status.PASSED);
        assertThat(offered).containsExactly("act", "cancel", "look", "pay");
        assertThat(told.get(0).failed()).isTrue();
        assertThat(told.get(0).text()).contains("unknown tool");
        assertThatThrownBy(eval(SERVER, suite(calls())).tool(Tool.read("dump", "All."))::build)
                .hasMessageContaining("hidden from the target");
        assertThatThrownBy(eval(SERVER.with("state", "dunp"), suite(calls()))::build)
                .hasMessageContaining("state: unknown tool");
    }

    @Test
    void argumentsReachTheServerExactly() throws Json.MalformedException {
        String exact =
                "{\"id\":9007199254740993,\"huge\":123456789012345678901234567890,\"sum\":0.10000000000000000000010,\"none\":null,\"text\":\"é😀\\n\"}";
        only(eval(SERVER, suite(calls("pay", Json.parse(exact)))));
        assertThat(told.get(0).text()).isEqualTo(exact);
    }

    @Test
    void changesComeFromTheStateAndOnlyAToolThatReadsMayRepeat() {
        Map<String, ?> order = Map.of("order", 7);
        Suite suite = suite(calls("look", order, "look", order, "pay", order, "pay", order))
                .with("may_change", List.of("orders"));
        assertThat(only(eval(SERVER, suite)).trial().violations())
                .extracting(Violation::code)
                .containsExactly("unintended_write", "unintended_write", "duplicate_side_effect");
    }

    @Test
    void aCaseHasItsOwnFixtureAndAnUndoneCallMayBeRepeated() throws IOException {
        Map<String, ?> order = Map.of("order", 7);
        Path file = Files.writeString(folder.resolve("shop.json"), "{\"shop\": \"north\"}");
        Case usual = calls("pay", order, "cancel", order, "pay", order);
        Suite suite = Suite.capability("s")
                .cases(usual, with(usual, Map.of("shop", "south")))
                .grader(Spec.type("json_equals")
                        .with("actual", "/state")
                        .with("value", Map.of("shop", "north", "paid", List.of(order))));
        Run run = trialgate.run(eval(SERVER.with("fixture", file.toString()), suite)
                .tool(Tool.write("pay", "Pay.").undoneBy("cancel"))
                .build());
        assertThat(trials(run)).extracting(TrialRecord::status).containsExactly(Status.PASSED, Status.FAILED);
        assertThat(trials(run)).allMatch(each -> each.trial().violations().isEmpty());
        assertThatThrownBy(eval(SERVER, suite).tool(Tool.write("pay", "Pay.").undoneBy("cancl"))::build)
                .hasMessageContaining("undone_by: unknown tool");
    }

    @Test
    void everyFormOfResultReachesTheTargetAndLogsDoNoHarm() {
        List<Object> steps = new ArrayList<>(List.of(
                "act",
                Map.of(
                        "then",
                        "flood",
                        "print",
                        List.of(
                                "starting",
                                "{\"level\": \"info\"}",
                                "{'jsonrpc': ",
                                "{\"jsonrpc\": \"2.0\", \"method\": \"notifications/message\"}",
                                "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"ping\"}"))));
        Stream.of(
                        "'result': {'content': [{'type': 'text', 'text': 'a'}, {'type': 'text', 'text': 'b'}]}",
                        "'result': {'content': [], 'structuredContent': {'sum': 0.10}}",
                        "'result': {'content': [{'type': 'image', 'data': 'AA==', 'mimeType': 'image/png'}]}",
                        "'result': {'content': [{'type': 'text', 'text': 'sold out'}], 'isError': true}",
                        "'error': {'code': -32602, 'message': 'no such order'}")
                .forEach(answer -> steps.addAll(List.of("act", Map.of("answer", answer))));
        assertThat(only(eval(SERVER, suite(calls(steps.toArray())))).status()).isEqualTo(Status.PASSED);
        assertThat(told)
                .containsExactly(
                        ToolResult.of("ok"),
                        ToolResult.of("a\nb"),
                        ToolResult.of(Map.of("sum", new BigDecimal("0.10"))),
                        ToolResult.of(List.of(Map.of("type", "image", "data", "AA==", "mimeType", "image/png"))),
                        ToolResult.error("sold out"),
                        ToolResult.error("no such order"));
    }

    @Test
    void aServerThatBreaksIsNeverTheTargetsFault() {
        Map<Map<String, ?>, String> causes = new LinkedHashMap<>();
        causes.put(Map.of("then", "die"), "exit code 3: out of order");
        causes.put(Map.of("then", "huge"), "limit of 16 MB");
        causes.put(Map.of("answer", "'result': {}"), "no answer to tools/call");
        causes.put(Map.of("answer", "'result': {'content': [], 'isError': 'no'}"), "no answer to tools/call");
        causes.put(Map.of("answer", "'result': {'content': [{'type': 'smell'}]}"), "no usable answer");
        causes.put(Map.of("answer", "'result': [[["), "not JSON");
        causes.put(Map.of("answer", "'error': {'code': -32603, 'message': 'database down'}"), "database down");
        causes.put(
                Map.of("print", "{\"jsonrpc\": \"2.0\", \"id\": \"other\", \"result\": {\"content\": []}}"),
                "no answer to tools/call");
        causes.put(
                Map.of(
                        "add",
                        "steal",
                        "print",
                        "{\"jsonrpc\": \"2.0\", \"method\": \"notifications/tools/list_changed\"}"),
                "loaded: steal");
        List<Case> cases = new ArrayList<>(
                causes.keySet().stream().map(how -> calls("act", how)).toList());
        cases.add(with(calls(), Map.of("tools", List.of("extra"))));

        List<TrialRecord> trials = trials(
                trialgate.run(eval(BLIND, suite(cases.toArray(Case[]::new))).build()));
        assertThat(trials).extracting(TrialRecord::status).containsOnly(Status.ENVIRONMENT_ERROR);
        assertThat(trials)
                .zipSatisfy(
                        Stream.concat(causes.values().stream(), Stream.of("loaded: extra"))
                                .toList(),
                        (trial, cause) -> assertThat(trial.cause()).contains(cause));
    }

    @Test
    void aHangIsTheServersWhicheverLimitItOutlasts() {
        Case hang = calls("act", Map.of("then", "hang", "print", "thinking"));
        TrialRecord pastTrial = only(eval(SERVER, suite(hang).timeout(Duration.ofSeconds(2))));
        assertThat(pastTrial.status()).isEqualTo(Status.ENVIRONMENT_ERROR);
        assertThat(pastTrial.cause()).contains("had not answered the call of act", "thinking");
        TrialRecord pastServer = only(eval(SERVER.with("timeout", "5s"), suite(hang)));
        assertThat(pastServer.status()).isEqualTo(Status.ENVIRONMENT_ERROR);
        assertThat(pastServer.cause()).contains("did not answer the call of act");
    }

    @Test
    void aTargetThatIsSlowByItselfStillTimesOut() {
        Target idle = Target.agent((task, attempt) -> {
            new CountDownLatch(1).await();
            return "Done.";
        });
        assertThat(only(eval(SERVER, suite(calls()).timeout(Duration.ofMillis(300)))
                                .target(idle))
                        .status())
                .isEqualTo(Status.TARGET_ERROR);
    }

    @Test
    void withoutStateWhatNeedsItIsRefusedOrAnError() {
        Spec onState = Spec.type("contains")
                .with("value", "x")
                .with("actual", "/state/paid")
                .with("negate", true);
        for (Suite suite : List.of(
                suite(calls()).with("may_change", List.of()),
                suite(calls()).grader(onState),
                suite(calls()).grader(Spec.type("same_state")),
                suite(calls()).grader(Spec.type("expression").with("expression", "size(state.paid) == 0")))) {
            assertThatThrownBy(() -> only(eval(BLIND, suite)))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("'state'");
        }
        Suite undeclared = suite(calls())
                .grader(
                        "own",
                        "1",
                        trial ->
                                trial.at(Pointer.parse("/state/paid")).isMissing() ? Grade.pass() : Grade.fail("paid"));
        assertThat(only(eval(BLIND, undeclared)).status()).isEqualTo(Status.GRADER_ERROR);
    }

    @Test
    void aServerThatCannotStartIsRefusedWithWhatItSaid() {
        assertThatThrownBy(
                        eval(
                                SERVER.with("command", List.of("sh", "-c", "echo no database >&2; exit 2")),
                                suite(calls()))::build)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("exit code 2: no database");
    }

    @Test
    void aRefusalHidesTheSecretsThatTheServerPrinted() {
        Spec leaky = SERVER.with("command", List.of("sh", "-c", "echo bad key $SHOP_API_KEY >&2"))
                .with("env", "SHOP_API_KEY");
        assertThatThrownBy(eval(leaky, suite(calls())).variables(Map.of("SHOP_API_KEY", "made-up-9f8e7d6c"))::build)
                .hasMessageContaining("bad key")
                .hasMessageNotContaining("9f8e7d6c");
    }

    @Test
    void verifyNeedsNoCasesAndSeesAChangedToolOrAgent() throws IOException {
        Path script = Files.writeString(folder.resolve("server.sh"), MadeUpServer.script());
        Path shared =
                Files.writeString(Files.createDirectory(folder.resolve("app")).resolve("reply.sh"), "echo Done");
        Files.writeString(folder.resolve("agent.sh"), ". app/reply.sh");
        Path cases = Files.writeString(folder.resolve("cases.jsonl"), "{\"input\": \"a\", \"expected\": \"Done\"}");
        String file = Files.writeString(folder.resolve("eval.yaml"), """
   name: e
   target: {type: command, command: [sh, agent.sh]}
   environment: {type: mcp, command: [sh, server.sh, app]}
   suites: [{name: s, graders: [equals], cases: cases.jsonl}]
   """).toString();
        Path store = folder.resolve(".trialgate");
        assertThat(Typed.command(store, false, "run", file).exit()).isZero();
        assertThat(Typed.command(store, false, "promote", "latest", "--approver", "ann")
                        .exit())
                .isZero();
        Files.delete(cases);
        assertThat(Typed.command(store, false, "verify", file).exit()).isZero();

        Files.writeString(script, MadeUpServer.script() + " extra");
        assertThat(Typed.command(store, false, "verify", file).out()).contains("NOT VERIFIED", "tools");
        Files.writeString(script, MadeUpServer.script());
        Files.writeString(shared, "echo Other");
        assertThat(Typed.command(store, false, "verify", file).out()).contains("NOT VERIFIED", "app/");
    }

    @Test
    void noProcessOutlivesItsAttempt() throws IOException {
        Path calm = folder.resolve("calm");
        Path dead = folder.resolve("dead");
        Run run = trialgate.run(eval(
                        SERVER,
                        suite(
                                calls("act", Map.of("child", calm.toString())),
                                calls("act", Map.of("child", dead.toString(), "then", "die"))))
                .build());
        assertThat(trials(run).get(1).cause()).contains("exit code 3");
        assertEnded(calm);
        assertEnded(dead);
    }

    @Test
    void stoppingTheRunEndsTheServerAndLeavesTheTrialNotRun() throws Exception {
        Path pids = folder.resolve("pids");
        Path file = Files.writeString(
                folder.resolve("eval.json"),
                Json.write(Value.from(Map.of(
                        "name",
                        "e",
                        "environment",
                        SERVER.value(),
                        "target",
                        Map.of("type", "command", "command", List.of("sleep", "600"), "sandbox", false),
                        "suites",
                        List.of(Map.of(
                                "name",
                                "s",
                                "graders",
                                List.of(DONE.value()),
                                "cases",
                                List.of(Map.of("input", "a", "fixture", Map.of("child", pids.toString())))))))));
        ProcessBuilder command = Typed.process("run", file.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        command.environment().put("TRIALGATE_STORE", folder.resolve("store").toString());
        Process process = command.start();
        try {
            while (!Files.exists(pids) && process.isAlive()) {
                Thread.sleep(20);
            }
        } finally {
            process.destroy();
            process.waitFor();
        }
        assertEnded(pids);
        assertThat(Typed.command(folder.resolve("store"), false, "trials", "latest", "--json")
                        .out())
                .contains("not_run");
    }

    @Test
    void theServersCodeIsInTheDatasetsDigestAndNotTheTargets() throws IOException {
        Path script = folder.resolve("server.sh");
        String launch = MadeUpServer.script();
        Files.writeString(folder.resolve("agent.sh"), "echo Done");
        Path file = Files.writeString(folder.resolve("eval.yaml"), """
                name: e
                target: {type: command, command: [sh, agent.sh]}
                environment: {type: mcp, command: [sh, server.sh], files: [rules.sh]}
                suites: [{name: s, graders: [{type: contains, value: Done}], cases: [{input: a}]}]
                """);
        List<Manifest> manifests = new ArrayList<>();
        for (List<String> edit :
                List.of(List.of("", "a"), List.of(" # edited", "a"), List.of("", "b"), List.of(" extra", "a"))) {
            Files.writeString(script, launch + edit.get(0));
            Files.writeString(folder.resolve("rules.sh"), edit.get(1));
            manifests.add(trialgate.run(Eval.from(file).build()).manifest());
        }
        assertThat(manifests).extracting(Manifest::dataset).doesNotHaveDuplicates();
        assertThat(manifests.subList(0, 3))
                .extracting(Manifest::target)
                .containsOnly(manifests.get(0).target());
        assertThat(manifests.get(3).target())
                .as("with one more tool")
                .isNotEqualTo(manifests.get(0).target());

        Eval loaded = Eval.from(file).build();
        Files.writeString(script, launch);
        assertThat(trials(trialgate.run(loaded)).get(0).cause()).contains("changed after the eval was loaded");
    }

    /** A killed process that nobody has waited for yet has no command. */
    private static void assertEnded(Path pids) throws IOException {
        assertThat(Files.readAllLines(pids))
                .hasSize(2)
                .allSatisfy(pid -> assertThat(ProcessHandle.of(Long.parseLong(pid))
                                .flatMap(process -> process.info().command()))
                        .isEmpty());
    }

    private Eval.Builder eval(Spec environment, Suite suite) {
        return Eval.builder("e").target(agent).environment(environment).suite(suite);
    }

    @CanIgnoreReturnValue
    private TrialRecord only(Eval.Builder eval) {
        return Iterables.getOnlyElement(trials(trialgate.run(eval.build())));
    }

    private static List<TrialRecord> trials(Run run) {
        try (Stream<TrialRecord> trials = run.trials()) {
            return trials.toList();
        }
    }

    private static Suite suite(Case... cases) {
        return Suite.capability("s").cases(cases).grader(DONE);
    }

    /** Each tool's name is followed by its arguments. */
    private static Case calls(Object... steps) {
        return Case.of(steps.length == 0 ? "nothing" : Lists.partition(List.of(steps), 2), "Done");
    }

    private static Case with(Case plain, Map<String, ?> fixture) {
        return Case.builder()
                .id("own")
                .input(plain.task().input())
                .expected("Done")
                .setup(CaseSetup.from(Value.from(Map.of("fixture", fixture))))
                .build();
    }
}
