package io.trialgate.springai;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Usage;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.testkit.ScriptedModel;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.client.ChatClient;

class FakeTest {
    @ParameterizedTest
    @CsvSource({"true", "false"})
    void aScriptCallsAClientsTools(boolean streamed) {
        ScriptedModel script =
                ScriptedModel.answering(result -> "Done at " + result).callingFirst("clock", Map.of());
        Model counted = request -> script.complete(request).withUsage(Usage.of(5, 1));
        ChatClient client = ChatClient.builder(SpringAi.fake(counted))
                .defaultTools(new ToolsTest.Clock())
                .build();
        TrialRecord trial = Runs.trial(streamed ? SpringAi.streamingTarget(client) : SpringAi.target(client));

        assertThat(trial.output().text()).as(trial.cause()).isEqualTo("Done at \"noon\"");
        assertThat(trial.evidence().response().usage()).isEqualTo(Usage.of(10, 2));
        assertThat(script.requests().get(0).tools())
                .extracting(Model.Tool::name)
                .containsExactly("clock");
    }

    @Test
    void aScriptedFailureKeepsItsKind() {
        Model script = ScriptedModel.saying("Done.").failingFirst(Failure.throttled("slow down"));
        Target target = SpringAi.target(ChatClient.create(SpringAi.fake(script)));
        assertThat(Runs.trial(target).status()).isEqualTo(Status.ENVIRONMENT_ERROR);
        assertThat(Runs.trial(target).status()).isEqualTo(Status.PASSED);
    }
}
