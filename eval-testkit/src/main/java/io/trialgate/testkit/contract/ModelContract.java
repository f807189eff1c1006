package io.trialgate.testkit.contract;

import static io.trialgate.ports.Model.Feature.ATTACHMENTS;
import static io.trialgate.ports.Model.Feature.FORMAT;
import static io.trialgate.ports.Model.Feature.HISTORY;
import static io.trialgate.ports.Model.Feature.STOP_REASON;
import static io.trialgate.ports.Model.Feature.SYSTEM_MESSAGES;
import static io.trialgate.ports.Model.Feature.TOOLS;
import static io.trialgate.ports.Model.Feature.USAGE;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.trialgate.domain.Finish;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.transcript.Transcript;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** The duties of a {@link Model}: those of every model, and those of each feature that it {@linkplain Model#features declares}. */
public final class ModelContract {
    private static final List<Duty> DUTIES = List.of(
            new Duty("gives the answer with nothing added, such as reasoning", ReplyDuties::givesOnlyTheAnswer),
            new Duty("sends system messages in their role", RequestDuties::sendsInstructions, SYSTEM_MESSAGES),
            new Duty("sends the history in order and in its roles", RequestDuties::sendsHistory, HISTORY),
            new Duty("sends its own answer back, also from the cache", ReplyDuties::replaysItsAnswer, HISTORY),
            new Duty("sends an answer's signature back, also from the cache", ReplyDuties::replaysSignature, HISTORY),
            new Duty("offers the tools", ToolDuties::offersTools, TOOLS),
            new Duty("returns calls with their ids and arguments", ToolDuties::returnsCalls, TOOLS),
            new Duty("sends calls back with their results, also from the cache", ToolDuties::sendsResults, TOOLS),
            new Duty("sends a call's signature back, also from the cache", ToolDuties::replaysSignature, TOOLS),
            new Duty("sends the output format", RequestDuties::sendsFormat, FORMAT),
            new Duty("sends the content of attachments", RequestDuties::sendsAttachments, ATTACHMENTS),
            new Duty("passes usage on", ReplyDuties::passesUsageOn, USAGE),
            new Duty("takes no cut-off reply for complete", ReplyDuties::tellsCutOff, STOP_REASON),
            new Duty("takes no unknown stop reason for complete", ReplyDuties::doubtsUnknownReason, STOP_REASON),
            new Duty("takes no unfinished calls for complete", ToolDuties::doubtsUnfinishedCalls, TOOLS, STOP_REASON));

    /** A check of the models that declare these features. */
    private record Duty(String name, ThrowingConsumer<ModelProbe> check, List<Model.Feature> features) {
        Duty(String name, ThrowingConsumer<ModelProbe> check, Model.Feature... features) {
            this(name, check, List.of(features));
        }
    }

    private ModelContract() {}

    /**
     * Tests a model.
     *
     * @param factory builds the model against a stand-in for its provider, anew for each test. The stand-in answers as
     *     {@link Backend#replyTo} says; {@link HttpStandIn} is such a one
     * @param impossible states that this model's provider cannot be in, whose tests are left out
     */
    public static Stream<DynamicNode> of(Function<Backend, Model> factory, Backend.State... impossible) {
        CallContract calls =
                new CallContract(factory.andThen(model -> question -> ask(model, question)), List.of(impossible));
        Set<Model.Feature> declared = declaredFeatures(factory);
        return Stream.concat(
                calls.tests(),
                DUTIES.stream()
                        .filter(duty -> declared.containsAll(duty.features()))
                        .map(duty -> Checks.contractTest(
                                duty.name(),
                                () -> Backend.during(
                                        Backend.State.ECHOING,
                                        backend -> duty.check()
                                                .accept(new ModelProbe(factory.apply(backend), backend))))));
    }

    private static Set<Model.Feature> declaredFeatures(Function<Backend, Model> factory) {
        Set<Model.Feature> declared = EnumSet.noneOf(Model.Feature.class);
        assertDoesNotThrow(() -> Backend.during(
                Backend.State.ECHOING,
                backend -> declared.addAll(factory.apply(backend).features())));
        return declared;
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
