package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Json;
import io.trialgate.ports.Target;

/** Gives a program the task on standard input, and reads its answer and whose fault a failure was. */
final class CommandTarget implements Target {
    /** EX_TEMPFAIL of sysexits.h. */
    private static final int TEMPORARY_FAILURE = 75;

    private final Program program;
    private final ReplyMapping mapping;

    CommandTarget(Program program, ReplyMapping mapping) {
        this.program = program;
        this.mapping = mapping;
    }

    @Override
    public Response run(Task task, Attempt attempt) throws Failure, InterruptedException {
        String request = Json.write(Value.object().put("input", task.input()).build());
        Ending ending = Execution.run(program, request + "\n");
        if (ending.code() == TEMPORARY_FAILURE) {
            throw Failure.environment(ending.describe());
        } else if (ending.code() != 0) {
            throw Failure.target(ending.describe());
        }
        return mapping.response(withoutLastLineEnd(ending.output()));
    }

    private static String withoutLastLineEnd(String text) {
        int lineEnd = text.endsWith("\r\n") ? 2 : text.endsWith("\n") ? 1 : 0;
        return text.substring(0, text.length() - lineEnd);
    }
}
