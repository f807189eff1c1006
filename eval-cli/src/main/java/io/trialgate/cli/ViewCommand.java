package io.trialgate.cli;

import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Trialgate;
import io.trialgate.web.WebServer;
import java.io.IOException;
import java.net.URI;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Browse the store's evals, runs, trials and promotions, on local pages.")
final class ViewCommand extends Subcommand {
    @Mixin
    PortOption port = new PortOption();

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        try (WebServer server = WebServer.start(trialgate, port.number())) {
            if (json) {
                terminal.json(Value.object()
                        .put("address", server.address().toString())
                        .build());
            } else {
                announce(server.address(), trialgate, terminal);
            }
            terminal.flush();
            server.awaitClose();
        } catch (InterruptedException e) {
            // Ctrl-C is how this command ends.
        } catch (IOException e) {
            throw PortOption.cannotServe(e);
        }
        return Exit.DONE;
    }

    private void announce(URI address, Trialgate trialgate, Terminal terminal) {
        terminal.line("Open:");
        terminal.line("");
        terminal.line("  " + address);
        terminal.line("");
        if (trialgate.history().runs(null, null).findFirst().isEmpty()) {
            terminal.line("The store has no runs yet. Make one with '" + command("run")
                    + "', or name another store with --store.");
        }
        terminal.line("Whoever has this address can read the store from this machine. Ctrl-C stops serving.");
    }
}
