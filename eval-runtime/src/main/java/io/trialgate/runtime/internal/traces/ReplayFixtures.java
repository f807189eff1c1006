package io.trialgate.runtime.internal.traces;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.ImportedTraces;
import io.trialgate.runtime.internal.load.LoadedTool;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Turns each trace's tool calls into a redacted fixture for the {@code replay} environment, and counts what will not replay. */
final class ReplayFixtures {
    private final TraceRedactor redactor;
    private final Set<String> tools = new TreeSet<>();
    private long kept;
    private long withoutResult;
    private long withPlaceholders;
    private long leftOut;

    ReplayFixtures(TraceRedactor redactor) {
        this.redactor = redactor;
    }

    Value of(Value calls) {
        List<Value> fixture = new ArrayList<>();
        for (Value written : calls.items()) {
            ToolCall call = ToolCall.from(written);
            String name = redactor.redact(call.name());
            if (call.arguments().isMissing() || !LoadedTool.isValidName(name)) {
                leftOut++;
                continue;
            }
            Value arguments = redactor.redactData(call.arguments());
            tools.add(name);
            kept++;
            withoutResult += call.result().isMissing() ? 1 : 0;
            withPlaceholders += arguments.equals(call.arguments()) ? 0 : 1;
            fixture.add(Value.object()
                    .put("name", name)
                    .put("arguments", arguments)
                    .put("result", redactor.redactData(call.result()))
                    .put("succeeded", call.succeeded() ? Value.MISSING : Value.FALSE)
                    .build());
        }
        return Value.list(fixture);
    }

    ImportedTraces.ToolCalls summary() {
        return new ImportedTraces.ToolCalls(List.copyOf(tools), kept, withoutResult, withPlaceholders, leftOut);
    }
}
