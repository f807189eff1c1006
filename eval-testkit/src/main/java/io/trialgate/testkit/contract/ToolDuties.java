package io.trialgate.testkit.contract;

import static io.trialgate.testkit.contract.RequestDuties.QUESTION;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.trialgate.domain.Finish;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.json.Json;
import io.trialgate.support.transcript.Transcript;
import io.trialgate.testkit.contract.ScriptedReply.Call;
import io.trialgate.testkit.contract.ScriptedReply.Stop;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Checks a model's tool loop: the tools that are offered, two calls in one reply, and their results. */
final class ToolDuties {
    private static final List<Model.Tool> TOOLS = List.of(
            new Model.Tool("read_timetable", "Lists the departures of a pier.", RequestDuties.schema("pier_name")),
            new Model.Tool("read_tides", "Tells how high the water is.", RequestDuties.schema("bay_name")));
    private static final Model.Request REQUEST = new Model.Request(List.of(QUESTION), TOOLS, null);
    private static final List<String> ARGUMENTS = List.of("Gull Point", "Herring Cove");
    private static final List<String> RESULTS = List.of("Departures at six and at nine", "High water at noon");

    private ToolDuties() {}

    static void offersTools(ModelProbe probe) throws Failure, InterruptedException {
        RequestText sent = probe.send(REQUEST);
        for (Model.Tool tool : TOOLS) {
            sent.assertHas("a tool's name", tool.name());
            sent.assertHas("a tool's description", tool.description());
            sent.assertHas(
                    "a tool's parameter", tool.parameters().at("/required/0").text());
        }
    }

    static void returnsCalls(ModelProbe probe) throws Failure, InterruptedException, Json.MalformedException {
        ScriptedReply scripted = calling(Stop.TOOL_CALLS);
        Model.Reply reply = probe.ask(REQUEST, scripted);
        assertEquals(Finish.COMPLETE, reply.finish(), "how a reply with calls ended");
        for (Message message : ModelProbe.freshAndCached(reply)) {
            List<Part.ToolCall> calls = message.parts(Part.ToolCall.class);
            assertEquals(scripted.calls().size(), calls.size(), "the number of calls");
            assertNotEquals(calls.get(0).id(), calls.get(1).id(), "each call needs an id of its own");
            for (int i = 0; i < calls.size(); i++) {
                assertSameCall(scripted.calls().get(i), calls.get(i));
            }
        }
        assertEquals(
                scripted.calls().stream().map(Call::name).toList(),
                Transcript.read(Message.toValue(List.of(reply.message())), null).toolCalls().stream()
                        .map(ToolCall::name)
                        .toList(),
                "the calls that graders and permissions find in the message's chat form");
    }

    static void sendsResults(ModelProbe probe) throws Failure, InterruptedException, Json.MalformedException {
        ScriptedReply scripted = calling(Stop.TOOL_CALLS);
        for (Message message : ModelProbe.freshAndCached(probe.ask(REQUEST, scripted))) {
            RequestText sent = probe.send(withResults(message));
            List<String> pieces = new ArrayList<>(List.of(QUESTION.text()));
            pieces.addAll(ARGUMENTS);
            pieces.addAll(RESULTS);
            sent.assertHasInOrder("a call or its result", pieces);
            sent.assertHas("the text beside the calls", scripted.text());
            sent.assertHas("a tool's description", TOOLS.get(0).description());
            List<String> ids = scripted.calls().stream()
                    .filter(Call::isIdentified)
                    .map(Call::id)
                    .toList();
            for (String id : ids) {
                assertTrue(
                        sent.count(id) >= 2, () -> "a call and its result must both name " + id + ": " + sent.text());
            }
            sent.assertEndsInOrder("the id of a result", ids);
        }
    }

    static void replaysSignature(ModelProbe probe) throws Failure, InterruptedException, Json.MalformedException {
        ScriptedReply scripted = calling(Stop.TOOL_CALLS);
        Model.Reply reply = probe.ask(REQUEST, scripted);
        assumeTrue(scripted.isSigned(), "the stand-in's calls have no signature");
        for (Message message : ModelProbe.freshAndCached(reply)) {
            probe.send(withResults(message)).assertHas("the signature", ScriptedReply.SIGNATURE);
        }
    }

    /** The runtime carries out the calls of a complete reply, so having calls must not make a reply complete. */
    static void doubtsUnfinishedCalls(ModelProbe probe) throws InterruptedException {
        ReplyDuties.assertIncomplete(probe, REQUEST, calling(Stop.CUT_OFF));
        ReplyDuties.assertIncomplete(probe, REQUEST, calling(Stop.UNKNOWN));
    }

    private static void assertSameCall(Call scripted, Part.ToolCall call) throws Json.MalformedException {
        assertEquals(scripted.name(), call.name(), "a call's name");
        assertEquals(scripted.arguments(), Json.parse(call.argumentsText()), "a call's arguments");
        if (scripted.isIdentified()) {
            assertEquals(scripted.id(), call.id(), "a call's id");
        }
    }

    private static ScriptedReply calling(Stop stop) {
        Value pier = Value.from(Map.of("pier_name", ARGUMENTS.get(0)));
        Value bay = Value.from(Map.of("bay_name", ARGUMENTS.get(1)));
        return new ScriptedReply(
                "Let me look that up.",
                List.of(
                        new Call("call_k7Qa", TOOLS.get(0).name(), pier),
                        new Call("call_p2Xw", TOOLS.get(1).name(), bay)),
                stop);
    }

    /** The request that the runtime makes after it has carried out the calls. */
    private static Model.Request withResults(Message calling) {
        List<Part.ToolCall> calls = calling.parts(Part.ToolCall.class);
        assertEquals(RESULTS.size(), calls.size(), "the number of calls");
        List<Message> messages = new ArrayList<>(List.of(QUESTION, calling));
        for (int i = 0; i < calls.size(); i++) {
            Part.ToolCall call = calls.get(i);
            messages.add(Message.of(
                    Role.TOOL, new Part.ToolResult(call.id(), call.name(), Value.of(RESULTS.get(i)), false)));
        }
        return new Model.Request(messages, TOOLS, null);
    }
}
