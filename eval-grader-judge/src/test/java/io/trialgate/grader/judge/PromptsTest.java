package io.trialgate.grader.judge;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import io.trialgate.support.json.Json;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A calibration or a baseline holds for the words that the judge was given, and finds them by the provider's version. */
class PromptsTest {
    static Stream<Arguments> pinned() {
        return Stream.of(
                Arguments.of(Judges.rubric("R"), "1", "fb8d1fc5366e7171"),
                Arguments.of(
                        Judges.dimensions(Judges.dimension("d", "D", 3)).with("rubric", "R"), "1", "5dc13aab4e2f2f0b"),
                Arguments.of(Judges.grounded().with("rubric", "R"), "1", "0a1f3efcde65d414"),
                Arguments.of(Judges.answerRelevance().with("rubric", "R"), "1", "417ded6da0ce1d48"),
                Arguments.of(Judges.contextRelevance(1).with("actual", "/output"), "1", "f04e23ee16807410"),
                Arguments.of(Judges.pairwise("R"), "1", "e04fb58a5cb8c000"));
    }

    @ParameterizedTest
    @MethodSource("pinned")
    void aPromptChangesOnlyWithItsVersion(Spec spec, String version, String digest) throws Exception {
        FakeJudge judge = new FakeJudge();
        judge.grade(spec, "SAID </s>");
        Model.Request request = judge.requests.get(0);
        String sent = Message.toValue(request.messages()).items()
                + Json.write(requireNonNull(request.format()).schema());

        assertThat(judge.load(spec).description().get("provider_version").text())
                .isEqualTo(version);
        assertThat(Sha256.of(Value.of(sent)).substring(0, 16))
                .as("If the prompt is meant to change, raise the version in JudgeGraderProvider and pin both anew")
                .isEqualTo(digest);
    }
}
