package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.WRONG;
import static io.trialgate.runtime.Evals.eval;
import static io.trialgate.runtime.Evals.files;
import static io.trialgate.runtime.Evals.only;
import static io.trialgate.runtime.Evals.open;
import static io.trialgate.runtime.Evals.statuses;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Conversation;
import io.trialgate.domain.Ending;
import io.trialgate.domain.Governance;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Spend;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Usage;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest {
    private final Eval failing = eval(ECHO, suite("faq", RIGHT, WRONG));

    @TempDir
    Path store;

    @Test
    void allThatWasObservedIsReadBack() {
        Response response = Response.of(Map.of("total", new BigDecimal("9007199254740993.10")))
                .withTranscript(
                        List.of(Message.from(Value.from(Map.of("role", "user", "content", "a\nb \ud83d")))),
                        List.of(new ToolCall("pay", Value.of("{"), Value.MISSING, false)))
                .withRetrieved(List.of("doc-1"))
                .withDetails(Map.of("k", true))
                .withUsage(new Usage(10, 4, 3, 5, new BigDecimal("0.25"), new BigDecimal("0.5")));
        Case full = Case.builder()
                .id("é/1")
                .input(List.of(1, "two"))
                .expected("x")
                .context("c")
                .metadata(Map.of("m", 1))
                .tags("t")
                .critical()
                .reference("r")
                .bad("b")
                .grader(Spec.type("contains"))
                .governance(new Governance(
                        "s", "o", "team", "internal", "why", LocalDate.of(2030, 1, 2), null, AcceptedFindings.NONE))
                .build();
        Grade grade = Grade.fail(0.25, "a quarter").withSpend(Spend.of(7, BigDecimal.ONE));
        Run run = open(store)
                .run(eval(
                        (task, attempt) -> response,
                        Suite.regression("faq").cases(full).grader("own", "1", trial -> grade)));

        Run read = open(store).find(run.id());
        assertThat(read.toValue()).isEqualTo(run.toValue());
        assertThat(only(read).testCase()).isEqualTo(full);
        assertThat(only(read).evidence().response())
                .isEqualTo(response.withConversation(new Conversation(List.of(), Ending.SCRIPT, "")));
        assertThat(only(read).trial().grades()).contains(new NamedGrade("own", true, grade));
        assertThat(read.toValue().at("/suites/faq/metrics/cost/value")).isEqualTo(Value.of(1.75));
    }

    @ParameterizedTest
    @ValueSource(strings = {".trials.jsonl", ".evidence.jsonl", ".cases.jsonl"})
    void anEditedOrMissingBlobIsNamed(String ending) throws IOException {
        open(store).run(failing);
        Path blob = files(store, ending).get(0);
        Files.writeString(
                blob, Files.readString(blob).replace("\"trial\"", "\"trial\" ").replace("yes", "no"));
        assertThatThrownBy(this::readAll)
                .hasMessageContainingAll("damaged", blob.getFileName().toString(), "changed");
        Files.delete(blob);
        assertThatThrownBy(this::readAll)
                .hasMessageContainingAll("damaged", blob.getFileName().toString(), "missing");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run.json     | "demo"     | "other"    | damaged
            run.json     | {          | [          | damaged
            run.json     | "whole"    | "nothing"  | changed
            .seal.json   | rows/      | gone/      | changed
            .result.json | "fail"     | "pass"     | changed
            .result.json | "decision" | "verdict"  | damaged
            run.json     | "format":2 | "format":3 | newer Trialgate
            store.json   | "format":2 | "format":3 | newer Trialgate
            """)
    void anEditedOrNewerRecordIsNamed(String ending, String from, String to, String complaint) throws IOException {
        open(store).run(failing);
        Path record = files(store, ending).get(0);
        Files.writeString(record, Files.readString(record).replace(from, to));
        assertThatThrownBy(this::readAll)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(ending, complaint);
    }

    @Test
    void aRunThatHasNotFinishedReadsAsNotRun() {
        AtomicReference<Run> seen = new AtomicReference<>();
        List<String> statuses = new CopyOnWriteArrayList<>();
        Target looking = Target.of(task -> {
            seen.set(open(store).find("latest"));
            statuses.addAll(statuses(seen.get()));
            statuses.add(seen.get().decision().name());
            return task.text();
        });
        open(store).run(eval(looking, suite("faq", RIGHT))).requirePass();
        assertThat(statuses).containsExactly("faq/right NOT_RUN", "INCONCLUSIVE");
        assertThat(seen.get().stopped()).isPresent();
    }

    @Test
    void anInterruptKeepsWhatWasDone() {
        Thread caller = Thread.currentThread();
        Target interrupting = Target.of(task -> {
            if (task.text().equals("no")) {
                caller.interrupt();
                new CountDownLatch(1).await();
            }
            return task.text();
        });
        open(store).run(eval(interrupting, suite("faq", RIGHT, WRONG)), new RunOptions().concurrency(1));
        assertThat(Thread.interrupted()).isTrue();
        Run read = open(store).find("latest");
        assertThat(statuses(read)).containsExactly("faq/right PASSED", "faq/wrong NOT_RUN");
        assertThatThrownBy(read::requirePass).hasMessageContainingAll("inconclusive", "interrupted");
    }

    @Test
    void twoRunsShareAStoreAtOnce() {
        CyclicBarrier both = new CyclicBarrier(2);
        Eval eval = eval(Target.of(task -> both.await(30, TimeUnit.SECONDS) >= 0 ? "yes" : "no"), suite("faq", RIGHT));
        CompletableFuture<Run> other =
                CompletableFuture.supplyAsync(() -> open(store).run(eval), work -> new Thread(work).start());
        List<String> ids = List.of(open(store).run(eval).id(), other.join().id());
        assertThat(open(store).runs().map(run -> run.requirePass().id()))
                .doesNotHaveDuplicates()
                .containsExactlyInAnyOrderElementsOf(ids);
    }

    @Test
    void runsAreFoundByAPartOfTheirIdOrAsTheLatest() {
        List<String> ids = Stream.of("2030-01-01T10:00:00Z", "2030-01-01T10:00:01Z")
                .map(time -> Trialgate.builder()
                        .store(store)
                        .clock(Clock.fixed(Instant.parse(time), ZoneOffset.UTC))
                        .build()
                        .run(failing)
                        .id())
                .toList();
        Trialgate trialgate = open(store);
        assertThat(trialgate.find("latest").id()).isEqualTo(ids.get(1));
        assertThat(trialgate.find("20300101-100000").id()).isEqualTo(ids.get(0));
        assertThatThrownBy(() -> trialgate.find("20300101")).hasMessageContaining("several");
        assertThatThrownBy(() -> trialgate.find("latest", "other")).hasMessageContaining("no run of 'other'");
    }

    private void readAll() {
        assertThat(statuses(open(store).find("latest"))).hasSize(2);
    }
}
