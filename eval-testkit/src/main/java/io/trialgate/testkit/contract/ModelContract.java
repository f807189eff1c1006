package io.trialgate.testkit.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.trialgate.domain.Finish;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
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
        return new CallContract(factory.andThen(model -> question -> ask(model, question)), List.of(impossible))
                .tests();
    }

    private static String ask(Model model, String question) throws Failure, InterruptedException {
        Model.Reply reply = model.complete(Model.Request.of(List.of(Message.of(Role.USER, question))));
        assertEquals(Finish.COMPLETE, reply.finish());
        assertEquals(Role.ASSISTANT, reply.message().role(), "the role of the reply's message");
        assertEquals(
                reply.text(),
                Transcript.read(Message.toValue(List.of(reply.message())), null).lastAssistantText(),
                "the text of the reply's message, in OpenAI chat form");
        return reply.text();
    }
}
