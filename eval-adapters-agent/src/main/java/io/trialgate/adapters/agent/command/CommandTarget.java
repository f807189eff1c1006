package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.adapters.agent.mcp.Loan;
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
    public Target forRun(HiddenFiles secrecy) {
        return new CommandTarget(
                program, mapping, wantsSandbox, wantsSandbox.test(secrecy) ? Sandbox.around(program, secrecy) : null);
    }

    @Override
    public boolean mayReportToolCalls() {
        return mapping.readsMessages();
    }

    @Override
    public Response run(Task task, Attempt attempt) throws Failure, InterruptedException {
        Ending ending = Loan.during(attempt, lent -> execute(Json.write(Loan.request(task, lent)) + "\n", attempt));
        if (ending.isOutage()) {
            throw Failure.environment(ending.describe());
        } else if (ending.code() != 0) {
            throw Failure.target(ending.describe());
        }
        return mapping.response(withoutLastLineEnd(ending.output()));
    }

    private Ending execute(String input, Attempt attempt) throws Failure, InterruptedException {
        return sandbox == null
                ? Execution.run(program.launch(program.command(), program.folder()), input)
                : sandbox.run(program.command(), attempt.workdir(), input);
    }

    private static String withoutLastLineEnd(String text) {
        int lineEnd = text.endsWith("\r\n") ? 2 : text.endsWith("\n") ? 1 : 0;
        return text.substring(0, text.length() - lineEnd);
    }
}
