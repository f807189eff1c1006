package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.trialgate.domain.RunDetails;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BranchAndCommitTest {
    private static final String ONE = "1".repeat(40);
    private static final String TWO = "2".repeat(40);

    @TempDir
    Path folder;

    @Test
    void theyAreReadFromTheRepositoryAboveTheEvalFile() throws IOException {
        assertThat(found("")).isEqualTo("- -");
        write(".git/HEAD", "ref: refs/heads/fix/a");
        assertThat(found("")).as("before the first commit").isEqualTo("fix/a -");
        write(".git/packed-refs", "# sorted\n" + TWO + " refs/heads/fix/ab\n" + ONE + " refs/heads/fix/a");
        assertThat(found("")).isEqualTo("fix/a 1111111");
        write(".git/refs/heads/fix/a", TWO);
        assertThat(found("")).isEqualTo("fix/a 2222222");
        write(".git/HEAD", ONE);
        assertThat(found("")).as("detached").isEqualTo("- 1111111");
        write(".git/HEAD", "ref: refs/heads/.invalid");
        assertThat(found("")).as("reftable").isEqualTo("- -");
        Files.write(folder.resolve(".git/HEAD"), new byte[] {-1, -2});
        assertThat(found("")).as("damaged").isEqualTo("- -");
    }

    @Test
    void aLinkedWorkTreeHasItsOwnHead() throws IOException {
        write(".git/HEAD", "ref: refs/heads/main");
        write(".git/refs/heads/side", TWO);
        write(".git/worktrees/evals/HEAD", "ref: refs/heads/side");
        write(".git/worktrees/evals/commondir", "../..");
        write("evals/.git", "gitdir: ../.git/worktrees/evals");
        assertThat(found("")).isEqualTo("side 2222222");
    }

    @ParameterizedTest
    @CsvSource({
        "GITHUB_REF=refs/heads/a/b GITHUB_REF_NAME=a/b, a/b",
        "GITHUB_REF_NAME=main, main",
        "GITHUB_REF=refs/tags/main GITHUB_REF_NAME=main, -",
        "GITHUB_REF=refs/pull/7/merge GITHUB_REF_NAME=7/merge GITHUB_HEAD_REF=fix GITHUB_BASE_REF=main, fix",
        "GITHUB_REF=refs/heads/main GITHUB_HEAD_REF=fix GITHUB_BASE_REF=main GITHUB_SHA=abc, fix",
        "GITHUB_HEAD_REF=main GITHUB_BASE_REF=main, main",
        "GITHUB_REF=refs/heads/main GITHUB_HEAD_REF= GITHUB_SHA=1111111, main",
        "GITHUB_REF=refs/heads/main GITHUB_SHA=another, -",
        "CI_COMMIT_BRANCH=main, main",
        "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME=fix CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main, fix",
        "BUILDKITE_BRANCH=main BUILDKITE_COMMIT=HEAD, main",
        "BUILDKITE_BRANCH=v1 BUILDKITE_TAG=v1, -",
        "BUILDKITE_BRANCH=main BUILDKITE_PULL_REQUEST_BASE_BRANCH=main, main",
        "CIRCLE_BRANCH=fix, fix",
        "BUILD_SOURCEBRANCH=refs/pull/7/merge SYSTEM_PULLREQUEST_SOURCEBRANCH=refs/heads/fix, fix",
        "BITBUCKET_BRANCH=fix BITBUCKET_PR_DESTINATION_BRANCH=main, fix",
        "GIT_BRANCH=origin/main, main",
        "BRANCH_NAME=PR-7 CHANGE_BRANCH=fix CHANGE_TARGET=main, fix",
        "TRIALGATE_BRANCH=mine GITHUB_HEAD_REF=fix, mine"
    })
    void ciNamesTheBranchOfADetachedHead(String variables, String branch) throws IOException {
        write(".git/HEAD", ONE);
        assertThat(found(variables)).isEqualTo(branch + " 1111111");
    }

    @ParameterizedTest
    @CsvSource({
        "GITHUB_HEAD_REF=main GITHUB_BASE_REF=main",
        "GITHUB_HEAD_REF=main GITHUB_BASE_REF=release",
        "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME=main CI_MERGE_REQUEST_TARGET_BRANCH_NAME=next",
        "BUILDKITE_BRANCH=main BUILDKITE_PULL_REQUEST_BASE_BRANCH=next"
    })
    void aPullRequestFromAForksMainIsNoBaselineOfMain(String variables) throws IOException {
        try (Trialgate trialgate = Trialgate.builder().build()) {
            trialgate.run(eval(variables));
            assertThatThrownBy(() -> trialgate.findBaseline("branch:main", "e"))
                    .hasMessageContaining("1 came from a pull request");

            String pushed = trialgate.run(eval("BUILDKITE_BRANCH=main")).id();
            trialgate.run(eval(variables));
            assertThat(trialgate.findBaseline("branch:main", "e").id()).isEqualTo(pushed);
        }
    }

    @Test
    void withNoRepositoryCiNamesTheCommitToo() throws IOException {
        assertThat(found("CI_COMMIT_BRANCH=main CI_COMMIT_SHA=" + TWO)).isEqualTo("main 2222222");
    }

    private String found(String variables) throws IOException {
        try (Trialgate trialgate = Trialgate.builder().build()) {
            RunDetails details = trialgate.run(eval(variables)).details();
            return details.branch().orElse("-") + " " + details.shortCommit().orElse("-");
        }
    }

    private Eval eval(String variables) throws IOException {
        write("evals/eval.yaml", """
                name: e
                target: {type: recorded}
                suites: [{name: s, cases: [{id: c, input: a, expected: b, output: b}], graders: [{type: contains}]}]
                """);
        return Eval.from(folder.resolve("evals/eval.yaml"))
                .variables(Splitter.on(' ')
                        .omitEmptyStrings()
                        .withKeyValueSeparator('=')
                        .split(variables))
                .build();
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text + "\n");
    }
}
