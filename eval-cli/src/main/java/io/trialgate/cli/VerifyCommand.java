package io.trialgate.cli;

import com.google.common.base.Strings;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.value.Difference;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.Readback;
import io.trialgate.runtime.Trialgate;
import java.util.LinkedHashMap;
import java.util.Map;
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

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        if (named != null && (evalArgument.given != null || !evalArgument.overrides.isEmpty())) {
            throw new InvalidInputException("give an eval file, or --eval with --identity, not both");
        }
        Readback readback = named == null
                ? trialgate.releases().verify(evalArgument.read(environment))
                : trialgate.releases().verify(named.eval, new Identity(named.identity));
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
                                target + " was promoted by " + promotion.approver() + " at "
                                        + Times.format(promotion.at()) + ", on run " + promotion.run()
                                        + promotion
                                                .override()
                                                .map(override ->
                                                        ", by an override until " + Times.format(override.expires()))
                                                .orElse("")),
                        () -> terminal.line("", Decision.FAIL, "NOT VERIFIED", target));
        readback.reasons().forEach(reason -> terminal.line("  · " + reason));
        readback.differences().forEach(each -> terminal.line("    " + each.place() + ": " + contrast(each)));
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
