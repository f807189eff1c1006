package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.eval;
import static io.trialgate.runtime.Evals.export;
import static io.trialgate.runtime.Evals.files;
import static io.trialgate.runtime.Evals.statuses;
import static io.trialgate.runtime.Reviewing.label;
import static io.trialgate.runtime.Reviewing.waiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Response;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Rule;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedecisionTest {
    private static final ReviewOptions A = new ReviewOptions("a");

    @TempDir
    Path folder;

    private Trialgate trialgate;

    @BeforeEach
    void open() {
        trialgate = Evals.open(folder.resolve("store"));
    }

    @Test
    void everyReaderCountsExactlyTheReviewsOfTheDecision() throws IOException {
        Run run = trialgate.run(eval(ECHO, waiting("x")));
        String before = export(run);
        label(trialgate.reviews(run), A);
        Run undecided = trialgate.find("latest");
        assertThat(undecided.hasNewerReviews()).isTrue();
        assertThat(undecided.decision()).isEqualTo(Decision.INCONCLUSIVE);

        Run decided = trialgate.gate(run).requirePass();
        assertThat(decided.hasNewerReviews()).isFalse();
        assertThat(statuses(decided)).containsExactly("s/x PASSED");
        assertThat(export(decided)).isNotEqualTo(before);
        assertThat(export(undecided)).isEqualTo(before);
    }

    @Test
    void aResumeKeepsThemAndAStoppedRunStaysStopped() {
        AtomicBoolean dead = new AtomicBoolean(true);
        Target target = (task, attempt) -> {
            if (task.text().equals("y") && dead.get()) {
                throw Failure.fatal("bad key");
            }
            return Response.of(task.text());
        };
        Eval eval = eval(target, waiting("x", "y"));
        Run run = trialgate.run(eval, new RunOptions().concurrency(1));
        label(trialgate.reviews(run), A);
        assertThat(trialgate.gate(run).stopped()).contains("bad key");
        dead.set(false);
        Run resumed = trialgate.resume(eval, run, new RunOptions());
        assertThat(Evals.open(folder.resolve("store")).find("latest").hasNewerReviews())
                .isFalse();
        assertThat(statuses(resumed)).containsExactly("s/x PASSED", "s/y PENDING_REVIEW");
    }

    @Test
    void aRunThatWasStillGoingHasTheLastWord() {
        List<Run> early = new CopyOnWriteArrayList<>();
        Target target = Target.of(task -> {
            early.add(trialgate.gate(trialgate.find("latest")));
            return "yes";
        });
        trialgate.run(eval(target, Evals.suite("s", Evals.RIGHT)));
        assertThat(early.get(0).stopped()).isPresent();
        trialgate.find("latest").requirePass();
        trialgate.gate(early.get(0)).requirePass();
    }

    @Test
    void anEditedStartCannotHideADecision() throws IOException {
        Run run = trialgate.run(eval(ECHO, waiting("x")));
        label(trialgate.reviews(run), A, "x");
        trialgate.gate(run);
        Path start = files(folder, "0002.start.json").get(0);

        Files.writeString(start, Files.readString(start).replace("\"early\":false", "\"early\":true"));

        assertThatThrownBy(() -> trialgate.find("latest")).hasMessageContaining("0002.start.json");
        assertThat(trialgate.releases().audit().isIntact()).isFalse();
    }

    @Test
    void aGateThatDiedDoesNotCount() throws IOException {
        Run run = trialgate.run(eval(ECHO, waiting("x")));
        label(trialgate.reviews(run), A);
        trialgate.gate(run);
        Files.delete(files(folder, "0002.result.json").get(0));
        Run found = trialgate.find("latest");
        assertThat(found.stopped()).isEmpty();
        assertThat(statuses(found)).containsExactly("s/x PENDING_REVIEW");
        trialgate.gate(run).requirePass();
    }

    @Test
    void theBaselineIsNeverDroppedOrSwapped() throws IOException {
        Eval eval =
                Evals.draft(ECHO, waiting("x")).rule(Rule.passRate().maxDrop(0)).build();
        Run first = trialgate.run(eval);
        Path file = Files.writeString(folder.resolve("baseline.json"), export(first));
        Run byRun = trialgate.run(eval, new RunOptions().baseline(first));
        Run byFile = trialgate.run(eval, new RunOptions().baseline(file));
        trialgate.gate(first);
        assertThat(trialgate.gate(byRun).baseline()).contains(first.id());
        assertThat(trialgate.gate(byFile).baseline()).contains(file.toString());

        label(trialgate.reviews(first), A, "x");
        Run reviewed = trialgate.gate(first);
        Files.writeString(file, export(reviewed));
        assertThatThrownBy(() -> trialgate.gate(byRun)).hasMessageContaining("has changed since");
        assertThatThrownBy(() -> trialgate.gate(byFile)).hasMessageContaining("has changed since");
        Files.delete(file);
        assertThatThrownBy(() -> trialgate.gate(byFile)).hasMessageContaining("say where it is");
        assertThatThrownBy(() -> trialgate.gate(byFile, new RunOptions().baseline(byFile)))
                .hasMessageContaining("its own");
        trialgate.gate(byFile, new RunOptions().baseline(reviewed));
        assertThat(trialgate.gate(byFile).baseline()).contains(first.id());
    }

    @Test
    void anEditedOrDeletedLabelIsDamageAndADeletedNoteIsNot() throws IOException {
        Run run = trialgate.run(eval(ECHO, waiting("x")));
        label(trialgate.reviews(run), A, "x");
        Path labels = files(folder, "00000001.json").get(0);
        String stored = Files.readString(labels);
        assertThat(stored)
                .contains("\"reviewer\":\"a\"", "\"at\":", "\"duration_ms\":3000")
                .doesNotContain("too curt");
        Files.writeString(labels, stored.replace("fail", "pass"));
        assertThatThrownBy(() -> trialgate.gate(run)).hasMessageContaining("has changed");
        Files.delete(labels);
        assertThatThrownBy(() -> trialgate.gate(run)).hasMessageContaining("is missing");

        Files.writeString(labels, stored);
        Files.delete(files(labels.getParent().resolveSibling("notes"), ".jsonl").get(0));
        assertThat(Evals.only(trialgate.gate(run)).cause()).isEqualTo("human: reviewed by a");
    }
}
