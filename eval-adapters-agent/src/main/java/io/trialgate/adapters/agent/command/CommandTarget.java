package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.adapters.agent.mcp.ToolServer;
import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.Target;
import io.trialgate.support.json.Json;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gives a program the task on standard input, and reads its answer and whose fault a failure was. */
final class CommandTarget implements Target {
    private final Program program;
    private final ReplyMapping mapping;
    private final Predicate<HiddenFiles> wantsSandbox;
    private final @Nullable Sandbox sandbox;

    CommandTarget(
            Program program, ReplyMapping mapping, Predicate<HiddenFiles> wantsSandbox, @Nullable Sandbox sandbox) {
        this.program = program;
        this.mapping = mapping;
        this.wantsSandbox = wantsSandbox;
        this.sandbox = sandbox;
    }

    @Override
    public Target forRun(HiddenFiles hidden) {
        return new CommandTarget(
                program, mapping, wantsSandbox, wantsSandbox.test(hidden) ? Sandbox.around(program, hidden) : null);
    }

    @Override
    public boolean mayReportToolCalls() {
        return mapping.readsMessages();
    }

    @Override
    public Response run(Task task, Attempt attempt) throws Failure, InterruptedException {
        ProgramResult result = ToolServer.serve(
                attempt, access -> execute(Json.write(ToolServer.request(task, access)) + "\n", attempt));
        if (result.isOutage()) {
            throw Failure.environment(result.describe());
        } else if (result.code() != 0) {
            throw Failure.target(result.describe());
        }
        return mapping.response(withoutLastLineEnd(result.output()));
    }

    private ProgramResult execute(String input, Attempt attempt) throws Failure, InterruptedException {
        return sandbox == null
                ? ProgramRun.run(program.launch(program.command(), program.folder()), input)
                : sandbox.run(program.command(), attempt.workdir(), input);
    }

    private static String withoutLastLineEnd(String text) {
        int lineEnd = text.endsWith("\r\n") ? 2 : text.endsWith("\n") ? 1 : 0;
        return text.substring(0, text.length() - lineEnd);
    }
}
