package io.trialgate.testkit.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.trialgate.domain.Finish;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.transcript.Transcript;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/** The duties of a {@link Model}. */
public final class ModelContract {
    private ModelContract() {}

    /**
     * Tests a model.
     *
     * @param factory builds the model against a stand-in for its provider, anew for each test
     * @param impossible states that this model's provider cannot be in, whose tests are left out
     */
    public static Stream<DynamicNode> of(Function<Backend, Model> factory, Backend.State... impossible) {
        return new CallDuties(factory.andThen(model -> question -> ask(model, question)), List.of(impossible)).tests();
    }

    private static String ask(Model model, String question) throws Failure, InterruptedException {
        Value message =
                Value.object().put("role", "user").put("content", question).build();
        Model.Reply reply = model.complete(Model.Request.of(List.of(message)));
        assertEquals(Finish.COMPLETE, reply.finish());
        assertEquals("assistant", reply.message().get("role").text(), "the role of the reply's message");
        assertEquals(
                reply.text(),
                Transcript.read(Value.list(List.of(reply.message())), null).lastAssistantText(),
                "the text of the reply's message, in OpenAI chat form");
        return reply.text();
    }
}
