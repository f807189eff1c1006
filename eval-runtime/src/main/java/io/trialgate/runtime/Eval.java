package io.trialgate.runtime;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Model;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Provider;
import io.trialgate.ports.Target;
import io.trialgate.runtime.internal.compare.Matrix;
import io.trialgate.runtime.internal.load.JavaObjectProviders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.run.EarlierCases;
import io.trialgate.specs.JavaSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A target, the suites that test it and the rules that decide. Immutable, and it can be run any number of times. */
public final class Eval {
    private final LoadedEval loaded;
    private final boolean identityGiven;

    Eval(LoadedEval loaded, boolean identityGiven) {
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
        final EvalDraft draft;

        private Builder(@Nullable Path file) {
            this.draft = new EvalDraft(file);
        }

        /** Java code as the target. It is called from several threads at once. */
        public Builder target(Target target, Identity identity) {
            return embed("target", new JavaObjectProviders.OfTarget(target), identity);
        }

        /**
         * A model as the target. Prompts, retries and prices work as for any model; set them with {@link #targetOptions}.
         *
         * @param identity says which model it is, so it cannot be empty
         */
        public Builder target(Model model, Identity identity) {
            checkArgument(!identity.values().isEmpty(), "a model needs an identity, such as its name and version");
            return embed("target", new JavaObjectProviders.OfModel("java:model", model), identity);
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
            return embed("judge", new JavaObjectProviders.OfModel("java:judge", model), identity);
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
            return embed("embedding", new JavaObjectProviders.OfEmbedding(model), identity);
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
            return embed("simulated_user", new JavaObjectProviders.OfModel("java:user", model), identity);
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
            draft.variables = Map.copyOf(variables);
            return this;
        }

        /** Your own objects as the environment, with their tools. */
        public Builder environment(World<?> objects) {
            Provider<?> world = objects.provider();
            draft.embedded.put("environment", world);
            return environment(Spec.type(world.type()));
        }

        /** An installed type of environment, such as {@code Specs.sqlite().fixture("shop.sql")}. */
        public Builder environment(Spec environment) {
            return with("environment", environment);
        }

        /** Declares a tool: one of an installed environment, one with a fixed result, or one that a transcript shows. */
        public Builder tool(Tool tool) {
            draft.tools.add(tool.spec());
            return this;
        }

        /** Adds a suite. */
        public Builder suite(Suite suite) {
            draft.suites.add(suite);
            return this;
        }

        /** Adds a rule. A suite that no rule covers must pass in full. */
        public Builder rule(Rule rule) {
            draft.rules.add(Spec.of(rule.toValue(), Location.NONE));
            return this;
        }

        /** Overrides one value of the eval file, as in {@code target.model=x}. */
        public Builder set(String override) {
            draft.override(override);
            return this;
        }

        /** Adds a path and its values to the matrix, as in {@code vary("target.model", "small", "large")}, for {@link Variants#of}. */
        public Builder vary(String path, Object... values) {
            draft.change(spec -> Matrix.with(spec, path, List.of(values)));
            return this;
        }

        /** Takes the cases, kind, version and provenance of each suite from this run, if the run took the suite whole. */
        public Builder casesFrom(Run run) {
            draft.earlier = new EarlierCases(run.stored());
            return this;
        }

        /** The eval's name, for which no adapter is built. */
        public String name() {
            return draft.spec().get("name").text();
        }

        /** Where adapters are found. By default, on the class path. */
        public Builder plugins(Plugins plugins) {
            draft.plugins = plugins;
            return this;
        }

        /**
         * Builds the adapters. Cases are read, and missing keys refused, when the eval is run, before its first trial.
         *
         * @throws InvalidInputException with every problem at once
         */
        public Eval build() {
            return draft.load(LoadedEval.Need.ALL);
        }

        private Builder embed(String key, Provider<?> provider, Identity identity) {
            draft.embedded.put(key, provider);
            return with(key, Spec.type(provider.type()).with("identity", identity.values()));
        }

        Builder with(String key, Object value) {
            draft.put(key, value);
            return this;
        }

        private Builder options(String block, UnaryOperator<JavaSpec> change) {
            draft.change(spec -> spec.with(block, change.apply(new JavaSpec(spec.get(block)))));
            return this;
        }
    }
}
