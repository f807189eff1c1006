package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.Options;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetProvider;
import io.trialgate.ports.VersionedProvider;
import java.util.function.Predicate;

/** Provides the target that is a program. */
public final class CommandTargetProvider extends VersionedProvider<Target> implements TargetProvider {
    public CommandTargetProvider() {
        super("command", "1");
    }

    @Override
    public Target create(Options options) {
        ReplyMapping mapping = ReplyMapping.read(options);
        Predicate<HiddenFiles> wantsSandbox = wantsSandbox(options);
        return new CommandTarget(Program.read(options), mapping, wantsSandbox, null);
    }

    private static Predicate<HiddenFiles> wantsSandbox(Options options) {
        if (!options.has("sandbox")) {
            return HiddenFiles::holdout;
        }
        boolean stated = options.flag("sandbox", false);
        // False is not the default, so the manifest has to show it.
        options.describe("sandbox", Value.of(stated));
        return hidden -> stated;
    }
}
