package io.trialgate.cli;

import com.google.common.base.Strings;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.value.Difference;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.Readback;
import io.trialgate.runtime.Trialgate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Say whether an eval's target is a promoted one. It calls no model.")
final class VerifyCommand extends Subcommand {
    @Mixin
    EvalArgument evalArgument = new EvalArgument();

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Eval.Builder builder = evalArgument.read(environment);
        Readback readback = trialgate.releases().verify(builder);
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
        String target = "  target " + readback.target().substring(0, 8);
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
