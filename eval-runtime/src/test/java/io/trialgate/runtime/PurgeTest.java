package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.allText;
import static io.trialgate.runtime.Evals.eval;
import static io.trialgate.runtime.Evals.export;
import static io.trialgate.runtime.Evals.files;
import static io.trialgate.runtime.Evals.open;
import static io.trialgate.runtime.Evals.statuses;
import static io.trialgate.runtime.Evals.suite;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Store;
import io.trialgate.ports.Target;
import io.trialgate.store.MemoryStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PurgeTest {
    private static final String MARKER = "zq-marker";
    private static final Case MARKED = Case.of("marked", MARKER, "other");
    private static final Case KEPT = Case.of("kept", "stays", "stays");

    @TempDir
    Path store;

    private Trialgate trialgate() {
        return open(store);
    }

    private static Eval marked() {
        return eval(ECHO, suite("s", RIGHT, MARKED, KEPT));
    }

    private static Eval judged(Suite suite) {
        Model parrot =
                request -> Model.Reply.of(Message.toValue(request.messages()).toString());
        return ScriptedModels.draft(parrot, suite.grader(Spec.type("asking")))
                .plugins(Plugins.installed()
                        .with(new ScriptedModels.Provided(parrot))
                        .with(new JudgeTest.Asking()))
                .judge(Spec.type("scripted"))
                .build();
    }

    private static Suite ungraded() {
        return Suite.capability("s").cases(MARKED, KEPT);
    }

    @Test
    void aDateThatIsAddedLaterReachesEarlierRuns() throws IOException {
        trialgate().run(marked());
        trialgate()
                .run(eval(
                        ECHO, suite("s", RIGHT, MARKED).provenance(facts -> facts.with("retain_until", "2020-01-01"))));

        trialgate().purge(Purge.ofExpired().by("me").because("due"));

        assertThat(Evals.allText(store)).doesNotContain(MARKER);
    }

    @Test
    void aCopyIsFoundAfterItsOriginalIsGoneAndADamagedCacheBlocksNothing() throws IOException {
        Run first = trialgate().run(marked());
        trialgate().run(eval(ECHO, suite("s", Case.of("renamed", MARKER, "other"))));
        trialgate().purge(Purge.ofRun(first.id()).by("me").because("old"));
        Files.writeString(Files.createDirectories(store.resolve("cache/ab")).resolve("ab12.jsonl"), MARKER);

        trialgate().purge(Purge.ofCase("marked").by("me").because("asked"));

        assertThat(Evals.allText(store)).doesNotContain(MARKER);
    }

    @Test
    void anAuditReadsWhatIsKnownOfPurgedCases() throws IOException {
        trialgate().run(marked());
        Files.writeString(Files.createDirectories(store.resolve("known/purged")).resolve("ab.json"), "{");

        assertThat(trialgate().releases().audit().problems())
                .singleElement()
                .asString()
                .contains("known/purged");
    }

    @Test
    void eachKindLeavesNoMarkerInRowsReasonsOrTheCache() throws IOException {
        List<Function<Run, Purge>> kinds =
                List.of(run -> Purge.ofRun(run.id()), run -> Purge.ofExpired(), run -> Purge.ofCase("marked"));
        for (Function<Run, Purge> kind : kinds) {
            Run run = Trialgate.builder()
                    .store(store)
                    .clock(Clock.fixed(
                            Instant.parse("2000-12-31T12:00:00Z").plusSeconds(kinds.indexOf(kind)), ZoneOffset.UTC))
                    .build()
                    .run(
                            judged(ungraded().with("provenance", Map.of("retain_until", "2001-01-01"))),
                            new RunOptions().cache());
            String baseline = export(run);
            assertThat(allText(store.resolve("cache"))).contains(MARKER);
            Files.writeString(store.resolve(".drafts/left.draft"), MARKER);

            assertThat(trialgate().purge(kind.apply(run)).cachedReplies()).isGreaterThanOrEqualTo(2);

            assertThat(allText(store)).doesNotContain(MARKER);
            assertThat(trialgate().releases().audit().problems()).isEmpty();
            assertThat(trialgate().find(run.id()).toValue()).isEqualTo(run.toValue());
            assertThat(export(trialgate().gate(run))).isEqualTo(baseline);
            assertThat(run.trials().findFirst().orElseThrow().cause()).endsWith("the reason was purged");
        }
    }

    @Test
    void casesGoOneAfterTheOtherAndAPromotionHolds() throws IOException {
        Eval eval = eval(ECHO, suite("s", RIGHT, Case.of("marked", MARKER, MARKER), KEPT));
        Run run = trialgate().run(eval);
        trialgate().releases().promote(run, Approval.by("approver"));
        for (String id : List.of("right", "marked", "marked")) {
            trialgate().purge(Purge.ofCase(id).because("asked for"));
        }
        assertThat(allText(store)).doesNotContain(MARKER);
        assertThat(run.trials()
                        .filter(trial -> trial.testCase() != null)
                        .map(trial -> trial.output().text()))
                .containsExactly("stays");
        assertThat(trialgate().releases().audit().entries()).hasSize(3);

        trialgate().purge(Purge.ofRun(run.id()));
        assertThat(allText(store)).doesNotContain("stays");
        assertThat(trialgate().releases().audit().problems()).isEmpty();
        assertThat(trialgate().releases().verify(eval).reasons()).isEmpty();
    }

    @Test
    void aNoteGoesAndItsLabelStays() throws IOException {
        Run run = trialgate().run(eval(ECHO, Reviewing.waiting("a", "b")));
        Reviewing.label(trialgate().reviews(run), new ReviewOptions("reviewer"), "a");
        trialgate().purge(Purge.ofCase("b"));
        assertThat(allText(store)).contains("too curt");
        trialgate().purge(Purge.ofCase("a"));
        assertThat(allText(store)).doesNotContain("too curt");
        assertThat(statuses(trialgate().gate(run))).containsExactly("s/a FAILED", "s/b PASSED");
    }

    @Test
    void aReasonForStoppingGoesAndAResumePassesOverWhatIsGone() throws IOException {
        AtomicBoolean down = new AtomicBoolean(true);
        Eval eval = eval(
                Target.of(task -> {
                    if (down.get()) {
                        throw Failure.fatal("refused " + MARKER);
                    }
                    return task.text();
                }),
                suite("s", Case.of("marked", MARKER, MARKER), KEPT));
        Run run = trialgate().run(eval, new RunOptions().concurrency(1));
        assertThat(run.stopped().orElseThrow()).contains(MARKER);

        trialgate().purge(Purge.ofCase("marked"));
        assertThat(trialgate().find(run.id()).stopped().orElseThrow()).contains("purged");
        down.set(false);
        assertThat(trialgate().resume(eval, run, new RunOptions()).decision()).isEqualTo(Decision.INCONCLUSIVE);
        assertThat(allText(store)).doesNotContain(MARKER);
        assertThat(trialgate().releases().audit().problems()).isEmpty();
    }

    @Test
    void aFolderThatWasNeverCommittedGoes() throws IOException {
        Run run = trialgate().run(marked());
        for (Path file : files(store.resolve("runs/" + run.id()), ".json")) {
            Files.delete(file);
        }
        Files.delete(store.resolve("runs/" + run.id() + "/sittings"));
        assertThat(trialgate().purge(Purge.ofCase("marked")).abandonedFolders()).isOne();
        assertThat(allText(store)).doesNotContain(MARKER);
    }

    @Test
    void keepingGradesStoresNoText() throws IOException {
        trialgate().run(judged(ungraded().with("keep", "grades")), new RunOptions().cache());
        assertThat(allText(store)).contains("marked").doesNotContain(MARKER);
    }

    @Test
    void nothingGoesThatWasNotMeant() throws IOException {
        trialgate()
                .run(eval(
                        ECHO,
                        suite("s", MARKED).with("provenance", Map.of("retain_until", "2999-01-01")),
                        suite("t", Case.of("marked", "another input", "other"))));
        String before = allText(store);
        assertThatThrownBy(() -> trialgate().purge(Purge.ofCase("marked")))
                .hasMessageContaining("--eval demo --suite t");
        assertThatThrownBy(() -> trialgate().purge(Purge.ofCase("nobody")))
                .hasMessageContaining("has no case \"nobody\"");
        assertThat(trialgate().purge(Purge.ofExpired()).runs()).isEmpty();
        assertThat(trialgate()
                        .purge(Purge.ofCase("marked").everywhere().dryRun())
                        .runs())
                .hasSize(1);
        assertThat(allText(store)).isEqualTo(before);

        trialgate().purge(Purge.ofCase("marked").inSuite("t"));
        assertThat(trialgate().find("latest").trials().map(TrialRecord::disclosure))
                .containsExactly(TrialRecord.Disclosure.SHOWN, TrialRecord.Disclosure.PURGED);
    }

    @Test
    void anyFileThatIsChangedOrGoneAfterAPurgeIsDamage() throws IOException {
        trialgate().run(marked());
        trialgate().purge(Purge.ofCase("marked"));
        for (Path file : files(store.resolve("runs"), "")) {
            if (file.getParent().endsWith("sittings")) {
                continue;
            }
            byte[] content = Files.readAllBytes(file);
            Files.writeString(file, new String(content, UTF_8).replaceFirst("\"[a-z]+\"", "\"x\""));
            assertThat(trialgate().releases().audit().isIntact())
                    .as("changed %s", file)
                    .isFalse();
            Files.delete(file);
            assertThat(trialgate().releases().audit().isIntact())
                    .as("deleted %s", file)
                    .isFalse();
            Files.write(file, content);
        }
        for (Path file : files(store.resolve("chain"), "")) {
            Files.delete(file);
        }
        assertThat(trialgate().releases().audit().isIntact()).isFalse();
    }

    @Test
    void aPurgeDoesNotHideDamage() throws IOException {
        Run run = trialgate().run(marked());
        Files.delete(files(store, ".evidence.jsonl").get(0));
        assertThatThrownBy(() -> trialgate().purge(Purge.ofRun(run.id()))).hasMessageContaining("damaged");
        assertThat(allText(store)).contains(MARKER);
    }

    @Test
    void aPurgeThatDiesAtAnyStepIsCompletedByAnother() {
        boolean died = true;
        for (int steps = 0; died; steps++) {
            MemoryStore blobs = new MemoryStore();
            Trialgate sound = Trialgate.builder().store(blobs).build();
            Run run = sound.run(marked());
            sound.purge(Purge.ofCase("right"));
            try {
                Trialgate.builder()
                        .store(new Dying(blobs, new AtomicInteger(steps)))
                        .build()
                        .purge(Purge.ofCase("marked"));
                died = false;
            } catch (UncheckedIOException death) {
                assertThat(sound.releases().audit().problems()).isEmpty();
            }
            sound.purge(Purge.ofCase("marked"));
            assertThat(textOf(blobs, "runs")).contains("stays").doesNotContain(MARKER);
            assertThat(run.trials().map(trial -> trial.output().isMissing())).containsExactly(true, true, false);
            assertThat(sound.releases().audit().problems()).isEmpty();
        }
    }

    @Test
    void aReasonForStoppingIsNotLeftInARegradeOfARegrade() throws IOException {
        Eval eval = eval(
                Target.of(task -> {
                    throw Failure.fatal("refused " + MARKER);
                }),
                suite("s", MARKED));
        Run run = trialgate().run(eval);
        Run last = trialgate().regrade(trialgate().regrade(run, eval), eval);
        assertThat(trialgate().purge(Purge.ofRun(run.id())).runs()).hasSize(3);
        assertThat(allText(store)).doesNotContain(MARKER);
        assertThatThrownBy(() -> trialgate().releases().promote(last, Approval.by("a")))
                .hasMessageContaining("stopped early");
    }

    @Test
    void aCaseThatMovedIsFollowedIntoARegradeAndOtherSuitesStay() throws IOException {
        for (Purge purge : List.of(Purge.ofCase("marked").inSuite("s"), Purge.ofExpired())) {
            Suite expired = suite("s", MARKED, RIGHT).with("provenance", Map.of("retain_until", "2001-01-01"));
            Run run = trialgate().run(eval(ECHO, expired, suite("t", Evals.WRONG), suite("u", KEPT)));
            Run regrade = trialgate()
                    .regrade(
                            run,
                            eval(ECHO, suite("s", RIGHT), suite("t", Evals.WRONG, MARKED), suite("renamed", KEPT)));
            trialgate().purge(purge);
            assertThat(allText(store)).doesNotContain(MARKER);
            assertThat(trialgate()
                            .find(regrade.id())
                            .trials()
                            .map(trial -> trial.output().text()))
                    .contains("stays");
            assertThat(trialgate().releases().audit().problems()).isEmpty();
        }
    }

    private static String textOf(Store store, String name) {
        return store.get(name)
                .map(bytes -> new String(bytes, UTF_8))
                .orElseGet(() -> String.join(
                        "",
                        store.list(name).stream()
                                .map(part -> textOf(store, name + "/" + part))
                                .toList()));
    }

    private record Dying(Store store, AtomicInteger steps) implements Store {
        @Override
        public boolean put(String name, byte[] content) {
            step();
            return store.put(name, content);
        }

        @Override
        public Optional<byte[]> get(String name) {
            return store.get(name);
        }

        @Override
        public List<String> list(String folder) {
            return store.list(folder);
        }

        @Override
        public void delete(String name) {
            step();
            store.delete(name);
        }

        private void step() {
            if (steps.getAndDecrement() <= 0) {
                throw new UncheckedIOException(new IOException("died"));
            }
        }
    }
}
