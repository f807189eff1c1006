package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.gate.Rule;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Approval;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.Releases;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run that Java code made, as the command and the reports then speak of it. */
class JavaRunTest {
    private static final Identity BUILD = Identity.of("git", "3f2a1c9").and("image", "7");

    @TempDir
    Path folder;

    @Test
    void itsPrintedNextStepVerifiesItByNameAndIdentity() {
        open().run(eval("yes", BUILD).build());

        String next = type("promote", "latest", "--approver", "owner")
                .out()
                .lines()
                .reduce((first, last) -> last)
                .orElseThrow();

        assertThat(next).contains("trialgate verify --eval support ", "--identity git=3f2a1c9", "--identity image=7");
        String[] words = next.substring(next.indexOf("verify")).split(" ");
        assertThat(type(words).out()).startsWith("VERIFIED");
        Typed other = type("verify", "--eval", "support", "--identity", "git=3f2a1c9");
        assertThat(other.exit()).isEqualTo(1);
        assertThat(other.out()).contains("NOT VERIFIED", "no promoted build has this identity");
        assertThat(type("verify", "--eval", "support").exit()).isEqualTo(2);
    }

    @Test
    void aLaterCriticalFailureOrARevocationEndsThat() {
        Trialgate trialgate = open();
        Releases releases = trialgate.releases();
        Identity other = Identity.of("git", "b");
        releases.promote(trialgate.run(eval("yes", BUILD).build()), Approval.by("owner"));
        Promotion first = releases.promote(trialgate.run(eval("yes", other).build()), Approval.by("owner"));
        releases.promote(
                trialgate.run(eval("yes", other)
                        .tool(Tool.read("look", "Look.").with("result", "ok"))
                        .build()),
                Approval.by("owner"));
        assertThat(List.of(BUILD, other))
                .allMatch(each -> releases.verify("support", each).isVerified());

        trialgate.run(eval("no", BUILD).build());
        releases.revoke(first.run(), "on-call", "an incident");

        assertThat(List.of(BUILD, other))
                .noneMatch(each -> releases.verify("support", each).isVerified());
        assertThat(releases.verify("billing", BUILD).reasons())
                .containsExactly("the store has no promotion of 'billing'");
    }

    @Test
    void whatNeedsTheEvalIsAdvisedAsJavaAndACommandOnlyWhereItCanReachTheRun() throws IOException {
        Eval paired = eval("yes", BUILD).rule(Rule.passRate().maxDrop(0)).build();
        open().run(paired);
        assertThat(type("show", "latest").out())
                .contains("Next: trialgate.run(eval, new RunOptions().baseline(earlierRun))");

        Eval failing = eval("no", BUILD).build();
        open().run(failing).report(folder.resolve("stored.md"));
        Trialgate.builder().build().run(failing).report(folder.resolve("in-memory.md"));

        assertThat(folder.resolve("stored.md")).content().contains("trialgate trials ", " --store ");
        assertThat(folder.resolve("in-memory.md"))
                .content()
                .contains("critical")
                .doesNotContain("Next:");
    }

    private static Eval.Builder eval(String answer, Identity identity) {
        return Eval.builder("support")
                .target(Target.of(task -> answer), identity)
                .suite(Suite.critical("faq")
                        .cases(Case.of("open", "Open?", "yes"))
                        .grader(Graders.equalTo()));
    }

    private Trialgate open() {
        return Trialgate.builder().store(folder.resolve("store")).build();
    }

    private Typed type(String... arguments) {
        return Typed.command(folder.resolve("store"), false, arguments);
    }
}
