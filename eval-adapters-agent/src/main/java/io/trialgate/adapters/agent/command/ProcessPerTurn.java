package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.adapters.agent.TurnRequest;
import io.trialgate.adapters.agent.mcp.ToolServer;
import io.trialgate.domain.Response;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import io.trialgate.support.json.Json;

/** Starts the program for each turn, with the task on standard input. All its standard output is the reply. */
record ProcessPerTurn(Program program, ReplyMapping mapping, Launcher launcher) implements ProgramSessions {
    @Override
    public Target.Session open(Attempt attempt) throws Failure {
        AttachmentFiles files = new AttachmentFiles();
        return new ToolServer(attempt, new ToolServer.Action() {
            @Override
            public Response reply(TurnRequest request) throws Failure, InterruptedException {
                TurnRequest withFiles = files.add(request);
                return run(files.isEmpty() ? launcher : launcher.showing(files), withFiles, attempt);
            }

            @Override
            public void close() {
                files.close();
            }
        });
    }

    private Response run(Launcher chosen, TurnRequest request, Attempt attempt) throws Failure, InterruptedException {
        Launch launch = chosen.launch(program.command(), program.folder(), attempt.workdir());
        ProgramResult result = ProgramRun.run(
                launch, Json.write(launch.network().admit(request, attempt).toValue()) + "\n");
        if (result.code() != 0) {
            throw result.toFailure().withToolCalls(mapping.readableCalls(result.output()));
        }
        if (!result.isUtf8()) {
            throw Failure.target(ProgramResult.NOT_UTF_8).withToolCalls(mapping.readableCalls(result.output()));
        }
        return mapping.response(withoutLastLineEnd(result.output()));
    }

    private static String withoutLastLineEnd(String text) {
        int lineEnd = text.endsWith("\r\n") ? 2 : text.endsWith("\n") ? 1 : 0;
        return text.substring(0, text.length() - lineEnd);
    }
}
