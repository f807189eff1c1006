package io.trialgate.adapters.agent.replay;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Effect;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Options;
import io.trialgate.support.transcript.CallReader;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Serves recorded tool results. A fixture is the list of recorded calls, and there is no state beyond them. */
final class ReplayEnvironment implements Environment {
    /** With {@code changes}, a stored trial's calls are a fixture as they are. */
    private static final List<String> KEYS = List.of("name", "arguments", "result", "succeeded", "changes");

    private static final String FORM = "a fixture to replay is a list of calls, each as {name, arguments, result}";

    private final Value evalFixture;
    private final Set<String> declared = new HashSet<>();
    private final Set<String> reading = new HashSet<>();

    ReplayEnvironment(Options options) {
        evalFixture = options.value("fixture");
        options.describe("fixture", Value.MISSING);
    }

    /** A tool with a {@code result} of its own gives that to every call. */
    @Override
    public boolean adopt(String name, Options tool) {
        declared.add(name);
        if (tool.choice("effect", Effect.WRITE) == Effect.READ) {
            reading.add(name);
        }
        return tool.value("result").isMissing();
    }

    @Override
    public boolean showsState() {
        return false;
    }

    @Override
    public boolean answersEveryCall() {
        return false;
    }

    @Override
    public String identify(Value fixture) {
        return Sha256.of(
                Value.list(callsOf(fixture).stream().map(ToolCall::toValue).toList()));
    }

    @Override
    public Instance open(Value fixture) {
        return new ReplayInstance(callsOf(fixture), reading);
    }

    private List<ToolCall> callsOf(Value fixture) {
        Value written = fixture.isAbsent() ? evalFixture : fixture;
        checkArgument(written.isAbsent() || written.isList(), FORM);
        return written.items().stream().map(this::call).toList();
    }

    private ToolCall call(Value written) {
        checkArgument(written.get("name").isText(), FORM);
        String name = written.get("name").text();
        for (String key : written.fields().keySet()) {
            if (!KEYS.contains(key)) {
                throw new IllegalArgumentException(Words.unknown("key of a recorded call", key, KEYS));
            }
        }
        checkArgument(
                declared.contains(name),
                "it has a recorded call of %s, which 'tools' does not declare",
                Words.quote(name));
        Value arguments = CallReader.parsedArguments(new Part.ToolCall("", name, written.get("arguments"), false));
        checkArgument(arguments.isObject(), "the arguments of its recorded call of %s must be an object", name);
        Value succeeded = written.get("succeeded");
        checkArgument(
                succeeded.isMissing() || succeeded.kind() == Value.Kind.BOOLEAN,
                "'succeeded' in its recorded call of %s must be true or false",
                name);
        return new ToolCall(name, arguments, written.get("result"), !succeeded.equals(Value.FALSE));
    }
}
