package io.trialgate.pages;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import io.trialgate.support.page.Passage;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrialBodyTest {
    @Test
    void aLongChatLosesItsMiddleAndNeverTheOutput() {
        List<Map<String, String>> chat = IntStream.range(0, 41)
                .mapToObj(i -> Map.of(
                        "role", i % 2 == 0 ? "user" : "assistant", "content", "turn " + i + " " + "x".repeat(2000)))
                .toList();
        Fingerprint content = Fingerprint.of(Value.of("a"));
        TrialRecord record = TrialRecord.shown(
                "s",
                new CaseLabel("a", content, content, List.of(), false, false, CaseLabel.Protection.NONE),
                Trial.ungraded(1, Status.NOT_RUN, List.of(), List.of(), Effort.NONE),
                Case.of("a", chat, "the key"),
                Evidence.of(Response.of("the output")));

        List<Passage> shown =
                TrialBody.of(record, new TextBudget(20_000), new Previews()).summary();

        assertThat(shown)
                .extracting(Passage::text)
                .contains("the key", "the output")
                .anyMatch(text -> text.startsWith("turn 40"));
    }
}
