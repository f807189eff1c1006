package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.adapters.agent.TurnRequest;
import io.trialgate.adapters.agent.mcp.ToolServer;
import io.trialgate.domain.Response;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetParts;
import io.trialgate.support.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Gives a program the task on standard input, and reads its answer and whose fault a failure was. */
final class CommandTarget implements Target.WithSessions {
    private final Program program;
    private final ReplyMapping mapping;
    private final Isolation isolation;
    private final Launcher launcher;

    CommandTarget(Program program, ReplyMapping mapping, Isolation isolation, Launcher launcher) {
        this.program = program;
        this.mapping = mapping;
        this.isolation = isolation;
        this.launcher = launcher;
    }

    @Override
    public Target forRun(HiddenFiles hidden) {
        Launcher chosen = switch (isolation.inRun(hidden)) {
            case NONE -> Launcher.plain(program);
            case COVERED_FILES -> CoveredFiles.wherePossible(program, hidden.paths());
            case SANDBOX -> Sandbox.around(program, hidden);
        };
        return new CommandTarget(program, mapping, isolation, chosen);
    }

    @Override
    public List<String> notes(HiddenFiles hidden) {
        try {
            if (isolation.inRun(hidden) == Isolation.COVERED_FILES) {
                CoveredFiles.around(program, hidden.paths());
            }
            return List.of();
        } catch (Failure e) {
            return List.of("the program was not isolated, and could read the cases, the eval file and the store: "
                    + e.getMessage());
        }
    }

    @Override
    public TargetParts parts(Set<Path> skipped) {
        return ProgramParts.of(program, skipped);
    }

    @Override
    public boolean mayReportToolCalls() {
        return mapping.readsMessages();
    }

    @Override
    public Session open(Attempt attempt) throws Failure {
        return new ToolServer(attempt, request -> reply(request, attempt));
    }

    private Response reply(TurnRequest request, Attempt attempt) throws Failure, InterruptedException {
        ProgramResult result = execute(Json.write(request.toValue()) + "\n", attempt);
        if (result.code() != 0) {
            Failure failure =
                    result.isOutage() ? Failure.environment(result.describe()) : Failure.target(result.describe());
            throw failure.withToolCalls(mapping.readableCalls(result.output()));
        }
        return mapping.response(withoutLastLineEnd(result.output()));
    }

    private ProgramResult execute(String input, Attempt attempt) throws Failure, InterruptedException {
        ProgramResult result =
                ProgramRun.run(launcher.launch(program.command(), program.folder(), attempt.workdir()), input);
        if (result.isFailureOf(Bubblewrap.NAME)) {
            throw Failure.environment("the sandbox did not start: " + result.errors());
        }
        return result;
    }

    private static String withoutLastLineEnd(String text) {
        int lineEnd = text.endsWith("\r\n") ? 2 : text.endsWith("\n") ? 1 : 0;
        return text.substring(0, text.length() - lineEnd);
    }
}
