package io.trialgate.runtime;

import static io.trialgate.runtime.ScriptedModels.asked;
import static io.trialgate.runtime.ScriptedModels.draft;
import static io.trialgate.runtime.ScriptedModels.questions;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Grade;
import io.trialgate.domain.Spend;
import io.trialgate.domain.TrialRecord;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Model;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResumeTest {
    private final Trialgate trialgate = Trialgate.builder().build();
    private final List<String> asked = new CopyOnWriteArrayList<>();
    private volatile boolean mended;
    private final Model model = request -> {
        asked.add(asked(request));
        if (!mended && asked(request).equals("q2")) {
            throw Failure.environment("503").withoutRetry();
        }
        return Model.Reply.of(mended || asked(request).equals("q0") ? "yes" : "no");
    };

    @ParameterizedTest
    @ValueSource(strings = {"evidence", "grades"})
    void onlyWhatIsUnresolvedIsRunAgain(String keep) {
        Eval eval = draft(model, questions(3).with("keep", keep)).build();
        Run first = trialgate.run(eval);
        mended = true;
        Run resumed = trialgate.resume(eval, first, new RunOptions());
        assertThat(resumed.id()).isEqualTo(first.id());
        assertThat(asked).containsExactlyInAnyOrder("q0", "q1", "q2", "q2");
        assertThat(Evals.statuses(resumed)).containsExactly("s/c0 PASSED", "s/c1 FAILED", "s/c2 PASSED");
        TrialRecord retried = resumed.trials().toList().get(2);
        assertThat(retried.trial().effort().retries()).isEqualTo(1);
        assertThat(retried.evidence().faults()).isEqualTo(keep.equals("grades") ? List.of() : List.of("503"));
    }

    @Test
    void afterAGraderErrorTheSameAnswerIsGradedAndBothGradingsAreCharged() {
        Grader flaky =
                trial -> (mended ? Grade.pass() : Grade.error("no verdict")).withSpend(Spend.of(1, BigDecimal.ONE));
        Eval eval = draft(model, questions(1).grader("flaky", "1", flaky)).build();
        Run first = trialgate.run(eval);
        mended = true;
        Run resumed = trialgate.resume(eval, first, new RunOptions()).requirePass();
        assertThat(asked).containsExactly("q0");
        assertThat(ScriptedModels.metric(resumed, "cost_judge")).isEqualTo(2);
    }

    @Test
    void anAnswerThatLostASecretIsNotGradedAsIfItHadHeldNone() {
        String key = "k3y-0f-th3-t3st";
        Grader flaky = trial -> mended ? Grade.pass() : Grade.error("no verdict");
        Model leaks = request -> {
            asked.add(asked(request));
            return Model.Reply.of(key);
        };
        Suite suite = Suite.regression("s").cases(Evals.RIGHT).grader("leak", "1", flaky);
        Eval eval = draft(leaks, suite).variables(Map.of("MY_KEY", key)).build();
        Run first = trialgate.run(eval);
        mended = true;
        trialgate.resume(eval, first, new RunOptions());
        assertThat(asked).hasSize(2);
    }

    @Test
    void aChangedManifestIsRefusedByName() {
        Run first = trialgate.run(draft(model, questions(3)).build());
        assertThatThrownBy(() -> trialgate.resume(
                        draft(model, questions(3)).targetOption("system", "new").build(), first, new RunOptions()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("its target changed");
    }
}
