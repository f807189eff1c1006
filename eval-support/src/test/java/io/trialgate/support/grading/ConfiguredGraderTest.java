package io.trialgate.support.grading;

import static com.google.common.base.Preconditions.checkState;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Grader;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Options;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ConfiguredGraderTest {
    private static final Spec SAME = Spec.type("same");

    private static final class Same implements GraderProvider {
        @Override
        public String type() {
            return "same";
        }

        @Override
        public String version() {
            return "1";
        }

        @Override
        public Grader create(Options options) {
            return trial -> {
                String key = trial.expected().text();
                checkState(!key.equals("throw"), "broken");
                return key.equals(trial.actual().text()) ? Grade.pass() : Grade.fail("differs");
            };
        }
    }

    private static Grade grade(Spec spec, Object expected, Object output) throws InterruptedException {
        return new Loading(Plugins.installed().with(new Same()), Path.of(""), true, new Problems())
                .require(spec, ConfiguredGrader::read)
                .grade(new GradingInput(Case.of("q", expected), Response.of(output)));
    }

    @Test
    void negationTurnsOnlyAPassOrAFail() throws InterruptedException {
        Spec negated = SAME.with("negate", true);
        assertThat(grade(negated, "a", "b").passed()).isTrue();
        assertThat(grade(negated, "a", "a").verdict()).isEqualTo(Grade.Verdict.FAIL);
        assertThat(grade(negated, "a", null).verdict()).isEqualTo(Grade.Verdict.FAIL);
        assertThat(grade(negated, " ", "a").verdict()).isEqualTo(Grade.Verdict.ERROR);
        assertThat(grade(negated, "throw", "a").reason()).contains("threw", "broken");
    }

    @Test
    void aPointerGoesOnIntoText() throws InterruptedException {
        Spec total = SAME.with("actual", "/output/total");
        assertThat(grade(total, 3, "{\"total\":3}").passed()).isTrue();
        assertThat(grade(total, 3, "three").reason()).contains("/output/total", "not JSON");
    }

    @Test
    void aLiteralStaysAsItWasTyped() throws InterruptedException {
        Spec agent = SAME.with("value", Spec.plain(Value.of(7), "007", Location.NONE));
        assertThat(grade(agent, null, "007").passed()).isTrue();
        assertThat(grade(agent, null, "7").passed()).isFalse();
    }

    @Test
    void mistakesInTheCommonKeysAreRefused() {
        assertThatThrownBy(() -> grade(SAME.with("value", Value.NULL).with("actual", "/outptu"), "a", "a"))
                .hasMessageContainingAll("'value' is empty", "did you mean 'output'");
    }
}
