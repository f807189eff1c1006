package io.trialgate.runtime.internal.load;

import io.trialgate.domain.Case;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.internal.invariant.Canaries;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Options;
import io.trialgate.ports.Problem;
import io.trialgate.runtime.internal.call.Redactor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An eval with its adapters built.
 *
 * @param build null unless the target is live
 * @param user null if the eval has no simulated user
 * @param concurrency how many trials are under way at once, unless a run's options say
 * @param isInJava true if it has no file, or its target is Java code, so that the command cannot load it
 * @param whole false if a suite, the simulated user or the target was refused, so that rules cannot be checked against the rest
 */
public record LoadedEval(
        String name,
        EvalSource source,
        LoadedTarget target,
        @Nullable TargetBuild build,
        LoadedTools loadedTools,
        LoadedJudges judges,
        @Nullable LoadedSimulatedUser user,
        List<LoadedSuite> suites,
        List<LoadedRule> rules,
        Redactor redactor,
        Canaries canaries,
        EnvironmentVariables variables,
        Set<Path> answerFiles,
        int concurrency,
        boolean isInJava,
        boolean whole) {
    public static final int DEFAULT_CONCURRENCY = 8;
    public static final int MAX_CONCURRENT = 4096;

    /** For trials that wait only for embeddings: enough to fill a batch while another is under way. */
    private static final int EMBEDDING_CONCURRENCY = 256;

    /** How much of an eval must be on this machine. */
    public enum Need {
        ALL,
        /** For a worker, which reads cases from the store. */
        ALL_BUT_CASES,
        /** For a readback, since cases have no place where a live target is deployed. */
        TARGET
    }

    /** Reads an eval. What is refused goes to the problems of {@code options}, and the rest is still read. */
    public static LoadedEval read(Options options, Need need, Map<String, Value> settings) {
        LoadedJudges judges = new LoadedJudges(options);
        Loading loading = judges.offeredIn(options.loading());
        String name = NameOption.read(options, "an eval");
        // Only a comparison reads the matrix, which is no part of the eval that is run.
        options.spec("matrix");
        List<Path> evalFile = List.copyOf(loading.answerFiles());
        Optional<LoadedTarget> target = options.block("target", LoadedTarget::read);
        if (!options.has("target")) {
            options.problem(
                    "target", "'target' is missing; name the system under test, such as target: {type: recorded}");
        }
        LoadedTools loadedTools = ToolsReader.read(options, target.orElse(LoadedTarget.REFUSED));
        Optional<LoadedSimulatedUser> user =
                options.block(LoadedSimulatedUser.KEY, block -> LoadedSimulatedUser.read(block, loading));
        List<Spec> written = options.spec("suites").oneOrMany();
        if (need == Need.TARGET && target.filter(LoadedTarget::isLive).isPresent()) {
            written = List.of();
        } else if (written.isEmpty()) {
            options.problem("suites", "the eval has no suites, so it would check nothing");
        }
        List<LoadedRule> rules = new ArrayList<>();
        options.spec("gate")
                .oneOrMany()
                .forEach(spec -> loading.read(spec, LoadedRule::read).ifPresent(rules::add));
        Map<String, LoadedSuite> suites = new LinkedHashMap<>();
        for (Spec spec : written) {
            loading.read(spec, suite -> LoadedSuite.read(suite, target.orElse(null), need, rules))
                    .ifPresent(suite -> {
                        loadedTools.checks().checkObservable(suite.permissions(), spec.location(), loading.problems());
                        if (suites.putIfAbsent(suite.name(), suite) != null) {
                            loading.problems().add(spec.location(), "two suites are named '" + suite.name() + "'");
                        }
                    });
        }
        suites.values()
                .forEach(suite -> suite.graders()
                        .shared()
                        .entries()
                        .forEach(entry -> loadedTools.users().whenUnused(entry.grader()::endRun)));
        user.ifPresent(
                loaded -> loaded.graders().forEach(grader -> loadedTools.users().whenUnused(grader::endRun)));
        boolean onlyEmbeds = target.filter(each -> !each.isLive()).isPresent()
                && judges.onlyEmbed()
                && suites.values().stream().noneMatch(LoadedEval::mayRunPrograms);
        return new LoadedEval(
                name,
                new EvalSource(loading.folder(), settings),
                target.orElse(LoadedTarget.REFUSED),
                target.isPresent() && target.get().isLive()
                        ? new TargetBuild(target.get(), TestFiles.read(options, evalFile), loading.folder())
                        : null,
                loadedTools,
                judges,
                user.orElse(null),
                List.copyOf(suites.values()),
                List.copyOf(rules),
                new Redactor(loading.variables()),
                new Canaries(options.spec("suites").oneOrMany().stream()
                        .flatMap(suite -> LoadedSuite.canary(suite).stream())
                        .toList()),
                loading.variables(),
                loading.answerFiles(),
                options.integer(
                        "concurrency", 1, MAX_CONCURRENT, onlyEmbeds ? EMBEDDING_CONCURRENCY : DEFAULT_CONCURRENCY),
                evalFile.isEmpty() || options.value("target").get("type").text().matches("java(:.*)?"),
                target.isPresent()
                        && user.isPresent() == options.has(LoadedSimulatedUser.KEY)
                        && suites.size() == written.size());
    }

    public LoadedEval withSuites(List<LoadedSuite> others) {
        return new LoadedEval(
                name,
                source,
                target,
                build,
                loadedTools,
                judges,
                user,
                List.copyOf(others),
                rules,
                redactor,
                canaries,
                variables,
                answerFiles,
                concurrency,
                isInJava,
                whole);
    }

    /** Only cases that are written in the eval itself can bring a program of their own. */
    private static boolean mayRunPrograms(LoadedSuite suite) {
        return suite.source().isTrusted()
                || suite.graders().shared().entries().stream()
                        .anyMatch(entry -> entry.grader().isProgram());
    }

    /** All that judges a suite's trials, but for what its cases add. A baseline must have been judged by the same. */
    public Value evaluatorOf(LoadedSuite suite) {
        return Value.object()
                .put("graders", suite.graders().description())
                .put("permissions", suite.permissions().toValue())
                .put("tools", loadedTools.describeRules())
                .build();
    }

    /**
     * The digests of what a case's trials meet beside its own text: its own fixture, and the simulated user if that speaks.
     * Missing if there is neither.
     */
    public Value fixtureAndUserDigests(Case testCase) {
        Value fixture = loadedTools.checks().validateAndHashFixture(testCase.setup());
        return testCase.script().userInstructions() == null
                ? fixture
                : Value.object()
                        .put("fixture", fixture)
                        .put(LoadedSimulatedUser.KEY, user == null ? "" : Sha256.of(user.description()))
                        .build();
    }

    /** What this machine needs before the eval can be run. It can be read back or checked without. */
    public List<Problem> lacks() {
        return Stream.of(
                        target.lacks(),
                        judges.lacks(),
                        user == null ? List.<Problem>of() : user.model().lacks())
                .flatMap(List::stream)
                .toList();
    }

    public List<Rule> gateRules() {
        return rules.stream().map(LoadedRule::rule).toList();
    }

    /** True if it is known before any case is read that no target, judge or program will be called. */
    public boolean callsNothing() {
        return target.recording() != null
                && !judges.any()
                && suites.stream()
                        .allMatch(suite -> suite.graders().areDeterministic()
                                && !suite.source().isTrusted())
                && suites.stream().map(LoadedSuite::stage).distinct().count() == 1;
    }
}
