package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.adapters.agent.TurnRequest;
import io.trialgate.adapters.agent.mcp.ToolServer;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import java.util.Optional;

/** Gives each session to a process of a program that stays up. */
final class KeepAliveSessions implements ProgramSessions {
    private final ReplyMapping mapping;
    private final ProcessPool pool;

    KeepAliveSessions(Program program, ReplyMapping mapping, Launcher launcher) {
        this.mapping = mapping.withOutputKey();
        this.pool = new ProcessPool(program.command(), program.folder(), launcher);
    }

    @Override
    public Target.Session open(Attempt attempt) throws Failure {
        ProcessPool.Lease lease = pool.lease(attempt);
        return new ToolServer(attempt, new ToolServer.Action() {
            @Override
            public Response reply(TurnRequest request) throws Failure, InterruptedException {
                return lease.use(process -> ask(process, request, attempt));
            }

            @Override
            public void close() {
                lease.close();
            }
        });
    }

    private Response ask(KeepAliveProcess process, TurnRequest request, Attempt attempt)
            throws Failure, InterruptedException {
        Value fields =
                process.network().admit(process.files().add(request), attempt).toValue();
        String line = process.ask(new PendingTask(fields, mapping::findsAnswer, null), attempt);
        Value answer = ReplyMapping.parse(line);
        Optional<Failure> failure = PendingTask.failureIn(answer);
        if (failure.isPresent()) {
            throw failure.get().withToolCalls(mapping.readableCalls(line));
        }
        return mapping.response(line, (field, pointer) -> pointer.find(answer));
    }

    @Override
    public void end() {
        pool.end();
    }
}
