package io.trialgate.cli;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.Trialgate;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Print a completion script for bash and zsh.",
        footer = "%nLoad it with: source <(trialgate completion)")
final class CompletionCommand extends Subcommand {
    enum Shell {
        BASH,
        ZSH
    }

    @Parameters(paramLabel = "SHELL", arity = "0..1", description = "bash or zsh. One script serves both.")
    Shell shell = Shell.BASH;

    @Override
    boolean needsStore() {
        return false;
    }

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        String script = AutoComplete.bash("trialgate", Commands.parserFor());
        if (json) {
            terminal.json(Value.object()
                    .put("shell", Words.of(shell))
                    .put("script", script)
                    .build());
        } else {
            script.lines().forEach(terminal::line);
        }
        return Exit.DONE;
    }
}
