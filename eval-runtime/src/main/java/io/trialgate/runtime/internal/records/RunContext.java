package io.trialgate.runtime.internal.records;

import io.trialgate.domain.gate.EvalSteps;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.Target;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.Version;
import java.util.Optional;
import java.util.stream.Stream;

/** Who ran something, where and with what. Whatever nobody disclosed is {@code unknown}. */
public final class RunContext {
    public static final String TARGET_ADDRESS = "target_address";

    static final String UNKNOWN = "unknown";
    private static final int MAX_LENGTH = 300;

    private RunContext() {}

    /** What can differ from one segment to the next. */
    public static Value ofSegment(EnvironmentVariables variables) {
        return Value.object()
                .put("user", System.getProperty("user.name", UNKNOWN))
                .put(
                        "ci",
                        Value.object()
                                .put(
                                        "actor",
                                        first(
                                                variables,
                                                "GITHUB_ACTOR",
                                                "GITLAB_USER_LOGIN",
                                                "BUILDKITE_BUILD_CREATOR",
                                                "CIRCLE_USERNAME",
                                                "BUILD_REQUESTEDFOR",
                                                "BUILD_USER_ID"))
                                .put(
                                        "commit",
                                        new CiBuild(variables)
                                                .commit()
                                                .map(hash -> Words.shorten(hash, MAX_LENGTH))
                                                .orElse(UNKNOWN))
                                .put(
                                        "job",
                                        first(
                                                variables,
                                                "GITHUB_RUN_ID",
                                                "CI_JOB_ID",
                                                "BUILDKITE_JOB_ID",
                                                "CIRCLE_WORKFLOW_JOB_ID",
                                                "BUILD_BUILDID",
                                                "BUILD_TAG"))
                                .build())
                .put(
                        "region",
                        first(
                                variables,
                                "TRIALGATE_REGION",
                                "AWS_REGION",
                                "AWS_DEFAULT_REGION",
                                "CLOUDSDK_COMPUTE_REGION",
                                "REGION_NAME"))
                .put("trialgate", Version.CURRENT)
                .put("java", System.getProperty("java.version"))
                .put("os", System.getProperty("os.name"))
                .build();
    }

    /** All that a new run records. */
    public static Value ofRun(LoadedEval eval, String results) {
        Value target = eval.target().description();
        return ofSegment(eval.variables()).toBuilder()
                .put(
                        "api",
                        Value.object()
                                .put(
                                        "adapter",
                                        target.get("type").text() + " "
                                                + target.get("provider_version").text())
                                .put("name", stated(target.get("api")))
                                .put("version", stated(target.get("api_version")))
                                .build())
                .put("dependencies", Dependencies.VERSIONS)
                .put("results", results)
                .put(EvalSteps.IN_JAVA, eval.isInJava() ? Value.TRUE : Value.MISSING)
                .put(TARGET_ADDRESS, targetAddress(eval).orElse(null))
                .build();
    }

    /** A digest of where a service is called, if the service does not say which build it is. */
    public static Optional<String> targetAddress(LoadedEval eval) {
        return Optional.ofNullable(eval.target().callable())
                .flatMap(Target::address)
                .map(address -> Sha256.of(Value.of(address)));
    }

    /** Who started a run: the person behind a CI job, or else the system's user. */
    public static String personIn(Value context) {
        return Stream.of(context.at("/ci/actor"), context.get("user"))
                .filter(Value::isText)
                .map(Value::text)
                .filter(name -> !name.equals(UNKNOWN))
                .findFirst()
                .orElse(UNKNOWN);
    }

    private static String stated(Value value) {
        return value.isAbsent() ? UNKNOWN : value.text();
    }

    private static String first(EnvironmentVariables variables, String... names) {
        for (String name : names) {
            Optional<String> value = variables.plain(name);
            if (value.isPresent()) {
                return Words.shorten(value.get().strip(), MAX_LENGTH);
            }
        }
        return UNKNOWN;
    }
}
