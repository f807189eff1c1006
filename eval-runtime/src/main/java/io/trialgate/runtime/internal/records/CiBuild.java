package io.trialgate.runtime.internal.records;

import io.trialgate.ports.EnvironmentVariables;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The branch and commit that a CI system says it is building. */
final class CiBuild {
    /** One system's variables. {@code source} and {@code target} are a pull request's branches. */
    private record Names(String commit, String branch, String tag, String source, String target) {}

    private static final String NONE = "";
    private static final List<Names> SYSTEMS = List.of(
            new Names("GITHUB_SHA", "GITHUB_REF", NONE, "GITHUB_HEAD_REF", "GITHUB_BASE_REF"),
            new Names(
                    "CI_COMMIT_SHA",
                    "CI_COMMIT_BRANCH",
                    "CI_COMMIT_TAG",
                    "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME",
                    "CI_MERGE_REQUEST_TARGET_BRANCH_NAME"),
            new Names(
                    "BUILDKITE_COMMIT",
                    "BUILDKITE_BRANCH",
                    "BUILDKITE_TAG",
                    "BUILDKITE_BRANCH",
                    "BUILDKITE_PULL_REQUEST_BASE_BRANCH"),
            new Names("CIRCLE_SHA1", "CIRCLE_BRANCH", "CIRCLE_TAG", NONE, NONE),
            new Names(
                    "BUILD_SOURCEVERSION",
                    "BUILD_SOURCEBRANCH",
                    NONE,
                    "SYSTEM_PULLREQUEST_SOURCEBRANCH",
                    "SYSTEM_PULLREQUEST_TARGETBRANCH"),
            new Names(
                    "BITBUCKET_COMMIT",
                    "BITBUCKET_BRANCH",
                    "BITBUCKET_TAG",
                    "BITBUCKET_BRANCH",
                    "BITBUCKET_PR_DESTINATION_BRANCH"),
            new Names("GIT_COMMIT", "BRANCH_NAME", "TAG_NAME", "CHANGE_BRANCH", "CHANGE_TARGET"),
            new Names("GIT_COMMIT", "GIT_BRANCH", "TAG_NAME", NONE, NONE),
            // GitHub's short name comes last, as it may be a tag's or a pull request's, which GITHUB_REF tells apart.
            new Names("GITHUB_SHA", "GITHUB_REF_NAME", "GITHUB_REF", "GITHUB_HEAD_REF", NONE));

    private final EnvironmentVariables variables;

    CiBuild(EnvironmentVariables variables) {
        this.variables = variables;
    }

    Optional<String> commit() {
        // Buildkite says HEAD for a build that was started by hand.
        return first(names -> value(names.commit).filter(hash -> !hash.equals("HEAD")));
    }

    /** The branch that was pushed; empty for a tag or a pull request's merge. */
    Optional<String> pushedBranch() {
        return first(names -> value(names.tag).isPresent() ? Optional.empty() : branch(names.branch));
    }

    /** The branch that a pull request comes from, which may be a fork's. */
    Optional<String> pullRequestBranch() {
        // Where one variable names every build's branch, only a branch to merge into shows a pull request.
        return first(names -> branch(names.source)
                .filter(source -> !names.source.equals(names.branch)
                        || value(names.target).isPresent()));
    }

    private Optional<String> branch(String variable) {
        return value(variable)
                .map(name -> name.replaceFirst("^(?:refs/heads/|(?:refs/remotes/)?origin/)", ""))
                .filter(name -> !name.startsWith("refs/"));
    }

    private Optional<String> value(String variable) {
        return variables.plain(variable).map(String::strip);
    }

    private static Optional<String> first(Function<Names, Optional<String>> read) {
        return SYSTEMS.stream().map(read).flatMap(Optional::stream).findFirst();
    }
}
