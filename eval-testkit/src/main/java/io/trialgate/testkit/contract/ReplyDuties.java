package io.trialgate.testkit.contract;

import static io.trialgate.testkit.contract.RequestDuties.FOLLOW_UP;
import static io.trialgate.testkit.contract.RequestDuties.QUESTION;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.trialgate.domain.Finish;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.json.Json;
import io.trialgate.testkit.contract.ScriptedReply.Stop;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks what a model's adapter makes of its provider's replies. */
final class ReplyDuties {
    private static final Model.Request REQUEST = Model.Request.of(List.of(QUESTION));
    private static final String ANSWER = "The ferry at a quarter past six.";

    private ReplyDuties() {}

    static void givesOnlyTheAnswer(ModelProbe probe) throws Failure, InterruptedException {
        assertEquals(ANSWER, probe.ask(REQUEST, ScriptedReply.saying(ANSWER)).text(), "the reply's text");
    }

    static void replaysItsAnswer(ModelProbe probe) throws Failure, InterruptedException, Json.MalformedException {
        for (Message answer : ModelProbe.freshAndCached(probe.ask(REQUEST, ScriptedReply.saying(ANSWER)))) {
            probe.send(QUESTION, answer, FOLLOW_UP)
                    .assertHasInOrder("an earlier message", List.of(QUESTION.text(), ANSWER, FOLLOW_UP.text()));
        }
    }

    static void replaysSignature(ModelProbe probe) throws Failure, InterruptedException, Json.MalformedException {
        ScriptedReply scripted = ScriptedReply.saying(ANSWER);
        Model.Reply reply = probe.ask(REQUEST, scripted);
        assumeTrue(scripted.isSigned(), "the stand-in's answers have no signature");
        for (Message answer : ModelProbe.freshAndCached(reply)) {
            probe.send(QUESTION, answer, FOLLOW_UP).assertHas("the signature", ScriptedReply.SIGNATURE);
        }
    }

    static void passesUsageOn(ModelProbe probe) throws Failure, InterruptedException {
        ScriptedReply scripted = ScriptedReply.saying(ANSWER);
        Usage usage = probe.ask(REQUEST, scripted).usage();
        assertEquals(counts(scripted.statedUsage()), counts(usage), "the reply's usage");
    }

    static void tellsCutOff(ModelProbe probe) throws InterruptedException {
        assertIncomplete(probe, REQUEST, new ScriptedReply("The ferry at a", List.of(), Stop.CUT_OFF));
    }

    static void doubtsUnknownReason(ModelProbe probe) throws InterruptedException {
        assertIncomplete(probe, REQUEST, new ScriptedReply(ANSWER, List.of(), Stop.UNKNOWN));
    }

    /** The adapter may throw, or return a reply that is marked as unfinished. */
    static void assertIncomplete(ModelProbe probe, Model.Request request, ScriptedReply scripted)
            throws InterruptedException {
        try {
            assertNotEquals(Finish.COMPLETE, probe.ask(request, scripted).finish(), "how the reply ended");
        } catch (Failure refused) {
            probe.backend().lastRequest().assertHas("the question", QUESTION.text());
        }
    }

    private static String counts(@Nullable Usage usage) {
        return usage == null
                ? "none"
                : usage.inputTokens() + " input tokens, of which " + usage.cachedInputTokens() + " cached, and "
                        + usage.outputTokens() + " output tokens";
    }
}
