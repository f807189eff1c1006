package io.trialgate.runtime;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Model;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import io.trialgate.ports.Provider;
import io.trialgate.ports.Target;
import io.trialgate.runtime.internal.compare.Matrix;
import io.trialgate.runtime.internal.load.EmbeddedProviders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.Locations;
import io.trialgate.runtime.internal.run.EarlierCases;
import io.trialgate.runtime.internal.scan.EvalValidation;
import io.trialgate.specs.JavaSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A target, the suites that test it and the rules that decide. Immutable, and it can be run any number of times. */
public final class Eval {
    private final LoadedEval loaded;
    private final boolean identityGiven;

    private Eval(LoadedEval loaded, boolean identityGiven) {
        this.identityGiven = identityGiven;
        this.loaded = loaded;
    }

    /** Starts an eval with this name, by which its runs are found. */
    public static Builder builder(String name) {
        return new Builder(null).with("name", name);
    }

    /** Starts from an eval file. A target given to the builder replaces the file's; suites and rules are added to its own. */
    public static Builder from(Path file) {
        return new Builder(file);
    }

    /**
     * Starts from an eval file on the class path, such as {@code evals/support.yaml}. The files that it names are found
     * beside it, in the same folder or jar.
     *
     * @throws InvalidInputException if there is no such resource
     */
    public static Builder fromResource(String name) {
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        return fromResource(name, requireNonNullElse(context, Eval.class.getClassLoader()));
    }

    /** Like {@link #fromResource(String)}, with this class loader. */
    public static Builder fromResource(String name, ClassLoader loader) {
        try {
            return from(Plugins.from(loader).resource(name));
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException(String.valueOf(e.getMessage()));
        }
    }

    /** The name by which its runs are found. */
    public String name() {
        return loaded.name();
    }

    LoadedEval loaded() {
        return loaded;
    }

    /** True if the caller stated the target's identity, and did not merely leave the one in the eval file. */
    boolean isIdentityGiven() {
        return identityGiven;
    }

    /** Builds an eval. */
    public static final class Builder {
        private final @Nullable Path file;
        private final List<String> overrides = new ArrayList<>();
        private final Map<String, Object> keys = new LinkedHashMap<>();
        private final List<Suite> suites = new ArrayList<>();
        private final List<Spec> rules = new ArrayList<>();
        private final List<UnaryOperator<Spec>> options = new ArrayList<>();
        private Map<String, String> variables = System.getenv();
        private final List<Spec> tools = new ArrayList<>();
        /** The providers of Java objects, by the key that each stands under. */
        private final Map<String, Provider<?>> embedded = new LinkedHashMap<>();

        private @Nullable EarlierCases earlier;
        private Plugins plugins = Plugins.installed();

        private Builder(@Nullable Path file) {
            this.file = file;
        }

        /** Java code as the target. It is called from several threads at once. */
        public Builder target(Target target, Identity identity) {
            return embed("target", new EmbeddedProviders.OfTarget(target), identity);
        }

        /**
         * A model as the target. Prompts, retries and prices work as for any model; set them with {@link #targetOptions}.
         *
         * @param identity says which model it is, so it cannot be empty
         */
        public Builder target(Model model, Identity identity) {
            checkArgument(!identity.values().isEmpty(), "a model needs an identity, such as its name and version");
            return embed("target", new EmbeddedProviders.OfModel("java:model", model), identity);
        }

        /** Java code with no identity: the run cannot say which build it measured. */
        public Builder target(Target target) {
            return target(target, new Identity(Map.of()));
        }

        /** An installed type of target, such as {@code Specs.recorded()}. */
        public Builder target(Spec target) {
            return with("target", target);
        }

        /** Sets any key that a target has in an eval file, such as {@code retries} or {@code price}. */
        public Builder targetOption(String key, Object value) {
            return options("target", block -> block.with(key, value));
        }

        /**
         * A model as the judge of every grader that names none of its own.
         *
         * @param identity says which model it is, so that a calibration holds for this one alone
         */
        public Builder judge(Model model, Identity identity) {
            checkArgument(!identity.values().isEmpty(), "a judge needs an identity, such as its name and version");
            return embed("judge", new EmbeddedProviders.OfModel("java:judge", model), identity);
        }

        /** An installed type of model as the judge, such as {@code Specs.openAi("gpt-5")}. */
        public Builder judge(Spec model) {
            return with("judge", model);
        }

        /**
         * The embedding model of every grader that names none of its own. Set its other keys with {@link #embeddingOptions}.
         *
         * @param identity says which model it is, so that a calibration holds for this one alone
         */
        public Builder embedding(EmbeddingModel model, Identity identity) {
            checkArgument(
                    !identity.values().isEmpty(), "an embedding model needs an identity, such as its name and version");
            return embed("embedding", new EmbeddedProviders.OfEmbedding(model), identity);
        }

        /** An installed type of embedding model, such as {@code Specs.openAi("text-embedding-3-small")}. */
        public Builder embedding(Spec model) {
            return with("embedding", model);
        }

        /**
         * A model as the user in cases that have instructions for one. Set its other keys with {@link #simulatedUserOptions}.
         *
         * @param identity says which model it is, so it cannot be empty
         */
        public Builder simulatedUser(Model model, Identity identity) {
            checkArgument(
                    !identity.values().isEmpty(), "a simulated user needs an identity, such as its name and version");
            return embed("simulated_user", new EmbeddedProviders.OfModel("java:user", model), identity);
        }

        /** An installed type of model as the simulated user. */
        public Builder simulatedUser(Spec model) {
            return with("simulated_user", model);
        }

        /** Sets options of the target, as in {@code options -> options.retries(2)}. */
        public Builder targetOptions(UnaryOperator<JavaSpec> options) {
            return options("target", options);
        }

        /** Sets options of the judge, as in {@code options -> options.price(1.25, 10)}. */
        public Builder judgeOptions(UnaryOperator<JavaSpec> options) {
            return options("judge", options);
        }

        /** Sets options of the embedding model, as in {@code options -> options.batchSize(16)}. */
        public Builder embeddingOptions(UnaryOperator<JavaSpec> options) {
            return options("embedding", options);
        }

        /** Sets options of the simulated user, as in {@code options -> options.maxTurns(6)}. */
        public Builder simulatedUserOptions(UnaryOperator<JavaSpec> options) {
            return options("simulated_user", options);
        }

        /** How many trials are under way at once, unless the run's options say. By default, 8. */
        public Builder concurrency(int trials) {
            return with("concurrency", trials);
        }

        /** The environment variables in which adapters find their keys. By default, this process's. */
        public Builder variables(Map<String, String> variables) {
            this.variables = Map.copyOf(variables);
            return this;
        }

        /** Your own objects as the environment, with their tools. */
        public Builder environment(World<?> objects) {
            Provider<?> world = objects.provider();
            embedded.put("environment", world);
            return environment(Spec.type(world.type()));
        }

        /** An installed type of environment, such as {@code Specs.sqlite().fixture("shop.sql")}. */
        public Builder environment(Spec environment) {
            return with("environment", environment);
        }

        /** Declares a tool: one of an installed environment, one with a fixed result, or one that a transcript shows. */
        public Builder tool(Tool tool) {
            tools.add(tool.spec());
            return this;
        }

        /** Adds a suite. */
        public Builder suite(Suite suite) {
            suites.add(suite);
            return this;
        }

        /** Adds a rule. A suite that no rule covers must pass in full. */
        public Builder rule(Rule rule) {
            rules.add(Spec.of(rule.toValue(), Location.NONE));
            return this;
        }

        /** Overrides one value of the eval file, as in {@code target.model=x}. */
        public Builder set(String override) {
            checkState(file != null, "only an eval file has values to override");
            overrides.add(override);
            return this;
        }

        /** Adds a path and its values to the matrix, as in {@code vary("target.model", "small", "large")}, for {@link Variants#of}. */
        public Builder vary(String path, Object... values) {
            options.add(spec -> Matrix.with(spec, path, List.of(values)));
            return this;
        }

        /** Takes the cases, kind, version and provenance of each suite from this run, if the run took the suite whole. */
        public Builder casesFrom(Run run) {
            earlier = new EarlierCases(run.stored());
            return this;
        }

        /** The eval's name, for which no adapter is built. */
        public String name() {
            return spec().get("name").text();
        }

        /** Where adapters are found. By default, on the class path. */
        public Builder plugins(Plugins plugins) {
            this.plugins = plugins;
            return this;
        }

        /**
         * Builds the adapters. Cases are read, and missing keys refused, when the eval is run, before its first trial.
         *
         * @throws InvalidInputException with every problem at once
         */
        public Eval build() {
            return load(LoadedEval.Need.ALL);
        }

        Eval buildTarget() {
            return load(LoadedEval.Need.TARGET);
        }

        Eval buildForWorker() {
            return load(LoadedEval.Need.ALL_BUT_CASES);
        }

        List<Matrix.Combination> combinations() {
            return Matrix.expand(spec(), settings());
        }

        Eval build(Matrix.Combination combination) {
            return load(combination.eval(), combination.settings(), LoadedEval.Need.ALL);
        }

        private Map<String, Value> settings() {
            return file == null ? Map.of() : Locations.settings(file, overrides, plugins);
        }

        private Eval load(LoadedEval.Need need) {
            return load(spec(), settings(), need);
        }

        private Eval load(Spec written, Map<String, Value> settings, LoadedEval.Need need) {
            Path folder = file == null || file.getParent() == null ? Path.of("") : file.getParent();
            Problems problems = new Problems();
            Loading loading = new Loading(allPlugins(), folder, true, problems, new EnvironmentVariables(variables));
            if (file != null) {
                loading.answerFiles().add(file);
            }
            Spec spec = earlier == null ? written : earlier.into(written);
            Optional<LoadedEval> loaded = loading.read(spec, options -> LoadedEval.read(options, need, settings));
            if (problems.any() && loaded.isPresent()) {
                EvalValidation.refuse(loaded.get(), problems);
            }
            problems.check();
            return new Eval(
                    loaded.orElseThrow(),
                    keys.containsKey("target")
                            || overrides.stream().anyMatch(each -> each.startsWith("target.identity")));
        }

        private Builder embed(String key, Provider<?> provider, Identity identity) {
            embedded.put(key, provider);
            return with(key, Spec.type(provider.type()).with("identity", identity.values()));
        }

        Builder with(String key, Object value) {
            keys.put(key, value);
            return this;
        }

        private Builder options(String block, UnaryOperator<JavaSpec> change) {
            options.add(spec -> spec.with(block, change.apply(new JavaSpec(spec.get(block)))));
            return this;
        }

        private Spec spec() {
            Spec spec = file == null ? Spec.object(Map.of(), Location.NONE) : Locations.eval(file, overrides, plugins);
            for (Map.Entry<String, Object> key : keys.entrySet()) {
                spec = spec.with(key.getKey(), key.getValue());
            }
            for (UnaryOperator<Spec> option : options) {
                spec = option.apply(spec);
            }
            spec = append(spec, "tools", tools);
            return append(
                    append(spec, "suites", suites.stream().map(Suite::spec).toList()), "gate", rules);
        }

        private Plugins allPlugins() {
            Plugins all = earlier == null ? plugins : plugins.with(earlier);
            for (Provider<?> provider : embedded.values()) {
                all = all.with(provider);
            }
            List<Provider<?>> ofSuites = new ArrayList<>();
            suites.forEach(suite -> ofSuites.addAll(suite.embedded()));
            return EmbeddedProviders.addOnce(all, ofSuites);
        }

        private static Spec append(Spec spec, String key, List<Spec> more) {
            if (more.isEmpty()) {
                return spec;
            }
            return spec.with(
                    key,
                    Spec.list(
                            Stream.concat(spec.get(key).oneOrMany().stream(), more.stream())
                                    .toList(),
                            spec.get(key).location()));
        }
    }
}
