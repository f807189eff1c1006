package io.trialgate.cli;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.NextStep;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.NotPromotedException;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.SignedReceipt;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.io.OutputFile;
import io.trialgate.support.io.RealPaths;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Sign a run's promotion, so that it can be verified with no store.")
final class ReceiptCommand extends Subcommand {
    @Parameters(paramLabel = "RUN", description = "A run's id, the start or end of one, 'promoted' or 'latest'.")
    String reference = "";

    @Option(names = "--key", required = true, paramLabel = "PEM", description = "A file with an Ed25519 private key.")
    Path key = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Default: receipt.json")
    Path output = Path.of("receipt.json");

    @Option(names = "--valid-for", paramLabel = "TIME", description = "When it lapses, as in 12h or 90d. Default: 30d")
    @Nullable
    String validFor;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Duration validity =
                validFor == null ? SignedReceipt.DEFAULT_VALIDITY : Times.parseLength("--valid-for", validFor);
        if (validity.isZero()) {
            throw new InvalidInputException("--valid-for must be more than 0");
        } else if (RealPaths.of(output).equals(RealPaths.of(key))) {
            throw new InvalidInputException("-o names the key's own file; give the receipt another");
        }
        String run = trialgate.idOf(reference, null);
        try {
            SignedReceipt receipt = trialgate.releases().receipt(run, key, validity);
            OutputFile.write(output, out -> out.write(receipt.json()));
            print(terminal, receipt);
            return Exit.DONE;
        } catch (NotPromotedException refusal) {
            if (json) {
                terminal.json(Value.object()
                        .put("run", run)
                        .put("signed", false)
                        .put("reason", refusal.getMessage())
                        .build());
            } else {
                terminal.line("", Decision.FAIL, "NOT SIGNED", "  " + refusal.getMessage());
            }
            return Exit.NO;
        }
    }

    private void print(Terminal terminal, SignedReceipt receipt) {
        Promotion promotion = receipt.promotion();
        if (json) {
            terminal.json(Value.object()
                    .put("run", promotion.run())
                    .put("signed", true)
                    .put("file", output.toString())
                    .put("target", promotion.digest("target"))
                    .put("expires", receipt.expires().toString())
                    .build());
            return;
        }
        terminal.line(
                "",
                Decision.PASS,
                "SIGNED",
                "  " + output + " vouches for target "
                        + promotion.digest("target").substring(0, 8) + " of " + promotion.eval() + " until "
                        + Times.format(receipt.expires()));
        terminal.line("Next: where it is deployed, "
                + NextStep.spell("verify", "EVAL", "--receipt", output.toString(), "--public-key", "PEM"));
    }
}
