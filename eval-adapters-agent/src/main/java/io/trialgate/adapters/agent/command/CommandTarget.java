package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetParts;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A program as the target. */
final class CommandTarget implements Target.WithSessions {
    private final Program program;
    private final ReplyMapping mapping;
    private final Isolation isolation;
    private final Function<Launcher, ProgramSessions> sessionsWith;
    private final ProgramSessions sessions;

    CommandTarget(
            Program program,
            ReplyMapping mapping,
            Isolation isolation,
            Function<Launcher, ProgramSessions> sessionsWith,
            Launcher launcher) {
        this.program = program;
        this.mapping = mapping;
        this.isolation = isolation;
        this.sessionsWith = sessionsWith;
        this.sessions = sessionsWith.apply(launcher);
    }

    @Override
    public Target forRun(HiddenFiles hidden) {
        Launcher chosen = switch (isolation.inRun(hidden)) {
            case NONE -> Launcher.plain(program);
            case COVERED_FILES -> FileHidingLauncher.wherePossible(program, hidden.paths());
            case SANDBOX -> Sandbox.around(program, hidden, isolation.hosts());
        };
        return new CommandTarget(program, mapping, isolation, sessionsWith, chosen);
    }

    @Override
    public void endRun() {
        sessions.end();
    }

    @Override
    public List<String> notes(HiddenFiles hidden) {
        try {
            if (isolation.inRun(hidden) == Isolation.Level.COVERED_FILES) {
                FileHidingLauncher.around(program, hidden.paths());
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
    public boolean mayStream() {
        return false;
    }

    @Override
    public boolean mayReportToolCalls() {
        return mapping.readsMessages();
    }

    @Override
    public boolean reportsRefusedHosts() {
        return isolation.hosts().isPresent();
    }

    @Override
    public Session open(Attempt attempt) throws Failure {
        return sessions.open(attempt);
    }
}
