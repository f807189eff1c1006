package io.trialgate.cli;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.release.Obstacle;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Approval;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.PromotionRefusedException;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Record that the target of a run may be released.")
final class PromoteCommand extends Subcommand {
    private static final int MAX_SHOWN = 20;

    @Parameters(paramLabel = "RUN", description = "A run's id, the start or end of one, or 'latest'.")
    String reference = "";

    @Option(
            names = "--approver",
            paramLabel = "NAME",
            required = true,
            description = "Who approves it. Recorded, not authenticated.")
    String approver = "";

    @Option(
            names = "--override",
            paramLabel = "REASON",
            description = "Why it is released although the rules say no. Needs --expires.")
    @Nullable
    String override;

    @Option(
            names = "--expires",
            paramLabel = "WHEN",
            description = "When the override lapses: a UTC date, at its start, or an ISO instant.")
    @Nullable
    String expires;

    @Option(
            names = "--accept",
            paramLabel = "CASE",
            description =
                    "Accept this case's critical failure, or that this critical case was dropped. By id or as suite/id. Repeatable.")
    List<String> accepted = new ArrayList<>();

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Approval approval = approval();
        String run = trialgate.idOf(reference, null);
        try {
            Promotion promotion = trialgate.releases().promote(run, approval);
            if (json) {
                terminal.json(
                        promotion.toValue().toBuilder().put("promoted", true).build());
            } else {
                PromotionText.print(terminal, promotion);
                terminal.line("");
                terminal.line("", Decision.PASS, "PROMOTED", "  keep the head outside this store");
                Run promoted = trialgate.find(run);
                terminal.line("Next: "
                        + PromotionText.settingsToWrite(promoted)
                                .map(advice -> advice + "; then, ")
                                .orElse("") + "where it is deployed, "
                        + steps(promoted, "EVAL").verify());
            }
            return Exit.DONE;
        } catch (PromotionRefusedException refusal) {
            explain(terminal, run, refusal.obstacles());
            return Exit.NO;
        }
    }

    private Approval approval() {
        Approval approval = Approval.by(approver).accept(accepted.toArray(String[]::new));
        if (override != null && expires != null) {
            return approval.override(override, Times.parse("--expires", expires));
        } else if (override != null || expires != null) {
            throw new InvalidInputException("an override needs both --override REASON and --expires WHEN");
        }
        return approval;
    }

    private void explain(Terminal terminal, String run, List<Obstacle> obstacles) {
        if (json) {
            List<Value> listed = obstacles.stream()
                    .map(each -> Value.object()
                            .put("kind", Words.of(each.kind()))
                            .put("reason", each.text())
                            .put("cure", each.cure())
                            .put("overridable", each.kind().isOverridable())
                            .build())
                    .toList();
            terminal.json(Value.object()
                    .put("run", run)
                    .put("promoted", false)
                    .put("obstacles", Value.list(listed))
                    .build());
            return;
        }
        terminal.line("", Decision.FAIL, "NOT PROMOTED", "  run " + run);
        for (Obstacle each : obstacles.subList(0, Math.min(MAX_SHOWN, obstacles.size()))) {
            terminal.line("  · " + each.text());
            terminal.line("    To clear it: " + each.cure());
        }
        if (obstacles.size() > MAX_SHOWN) {
            terminal.line(
                    "  and " + Words.number(obstacles.size() - (long) MAX_SHOWN) + " more; --json lists them all");
        }
        boolean unaccepted = obstacles.stream().anyMatch(each -> each.kind() == Obstacle.Kind.NOT_ACCEPTED);
        if (obstacles.stream()
                .allMatch(each -> each.kind().isOverridable() || each.kind() == Obstacle.Kind.NOT_ACCEPTED)) {
            terminal.line("To release it anyway, for a time: "
                    + command("promote", run, "--approver", approver, "--override", "REASON", "--expires", "DATE")
                    + (unaccepted ? " --accept CASE" : ""));
        }
    }
}
