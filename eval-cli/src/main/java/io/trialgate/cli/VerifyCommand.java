package io.trialgate.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.value.Difference;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.receipt.Receipt;
import io.trialgate.receipt.ReceiptException;
import io.trialgate.receipt.ReceiptVerifier;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.Readback;
import io.trialgate.runtime.Trialgate;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Say whether an eval's target is a promoted one. It calls no model.")
final class VerifyCommand extends Subcommand {
    @Mixin
    EvalArgument evalArgument = new EvalArgument();

    @ArgGroup(exclusive = false, heading = "Or, with no eval file:%n")
    @Nullable
    ByIdentity named;

    static final class ByIdentity {
        @Option(names = "--eval", required = true, paramLabel = "NAME", description = "The eval's name.")
        String eval = "";

        @Option(
                names = "--identity",
                required = true,
                paramLabel = "NAME=VALUE",
                description = "The build's whole identity, such as git=3f2a1c9. Repeatable.")
        Map<String, String> identity = new LinkedHashMap<>();
    }

    @ArgGroup(exclusive = false, heading = "With no store:%n")
    @Nullable
    ByReceipt signed;

    static final class ByReceipt {
        @Option(
                names = "--receipt",
                required = true,
                paramLabel = "FILE",
                description = "What 'trialgate receipt' wrote.")
        Path file = Path.of("");

        @Option(
                names = "--public-key",
                required = true,
                paramLabel = "PEM",
                description = "A file with the public keys to trust.")
        Path publicKey = Path.of("");

        ReceiptVerifier verifier() {
            try {
                return ReceiptVerifier.trusting(publicKey);
            } catch (IllegalArgumentException e) {
                throw new InvalidInputException(String.valueOf(e.getMessage()));
            }
        }
    }

    @Override
    boolean needsStore() {
        return signed == null;
    }

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        if (named != null && (evalArgument.given != null || !evalArgument.overrides.isEmpty())) {
            throw new InvalidInputException("give an eval file, or --eval with --identity, not both");
        }
        return signed == null ? byStore(trialgate, terminal) : byReceipt(signed, trialgate, terminal);
    }

    private int byReceipt(ByReceipt given, Trialgate trialgate, Terminal terminal) {
        Receipt receipt;
        try {
            receipt = named == null
                    ? trialgate.releases().verify(evalArgument.read(environment), given.file, given.verifier())
                    : given.verifier().verify(given.file, named.eval, named.identity);
        } catch (ReceiptException refusal) {
            return answer(
                    terminal,
                    new Readback("", Optional.empty(), List.of(String.valueOf(refusal.getMessage())), List.of()));
        }
        String target = requireNonNull(receipt.digests().get("target"));
        if (json) {
            terminal.json(Value.object()
                    .put("verified", true)
                    .put("target", target)
                    .put("receipt", Value.from(receipt))
                    .put("reasons", Value.list(List.of()))
                    .build());
        } else {
            terminal.line(
                    "",
                    Decision.PASS,
                    "VERIFIED",
                    promoted(target, receipt.approver(), receipt.promoted(), receipt.run())
                            + receipt.override()
                                    .map(reason -> ", by an override")
                                    .orElse("") + "; the receipt lapses at " + Times.format(receipt.expires()));
        }
        return Exit.DONE;
    }

    private int byStore(Trialgate trialgate, Terminal terminal) {
        return answer(
                terminal,
                named == null
                        ? trialgate.releases().verify(evalArgument.read(environment))
                        : trialgate.releases().verify(named.eval, new Identity(named.identity)));
    }

    private int answer(Terminal terminal, Readback readback) {
        if (json) {
            terminal.json(Value.object()
                    .put("verified", readback.isVerified())
                    .put("target", readback.target())
                    .put(
                            "promotion",
                            readback.promotion().map(Promotion::toValue).orElse(Value.MISSING))
                    .put("reasons", Value.from(readback.reasons()))
                    .put(
                            "differences",
                            Value.from(readback.differences().stream()
                                    .map(Difference::place)
                                    .toList()))
                    .build());
        } else {
            print(terminal, readback);
        }
        return readback.isVerified() ? Exit.DONE : Exit.NO;
    }

    private static void print(Terminal terminal, Readback readback) {
        String target = readback.target().isEmpty()
                ? ""
                : "  target " + readback.target().substring(0, 8);
        readback.promotion()
                .ifPresentOrElse(
                        promotion -> terminal.line(
                                "",
                                Decision.PASS,
                                "VERIFIED",
                                promoted(readback.target(), promotion.approver(), promotion.at(), promotion.run())
                                        + promotion
                                                .override()
                                                .map(override ->
                                                        ", by an override until " + Times.format(override.expires()))
                                                .orElse("")),
                        () -> terminal.line("", Decision.FAIL, "NOT VERIFIED", target));
        readback.reasons().forEach(reason -> terminal.line("  · " + reason));
        readback.differences().forEach(each -> terminal.line("    " + each.place() + ": " + contrast(each)));
    }

    private static String promoted(String target, String approver, Instant at, String run) {
        return "  target " + target.substring(0, 8) + " was promoted by " + approver + " at " + Times.format(at)
                + ", on run " + run;
    }

    /** Both values, from a little before the first character that differs, since prompts are long. */
    private static String contrast(Difference difference) {
        String before = difference.before().text();
        String after = difference.after().text();
        int from = Math.max(0, Strings.commonPrefix(before, after).length() - 30);
        return excerpt(difference.before(), from) + " → " + excerpt(difference.after(), from);
    }

    private static String excerpt(Value value, int from) {
        return value.isMissing()
                ? "nothing"
                : Words.quote((from == 0 ? "" : "…") + value.text().substring(from));
    }
}
