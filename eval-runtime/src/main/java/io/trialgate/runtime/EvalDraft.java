package io.trialgate.runtime;

import static com.google.common.base.Preconditions.checkState;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import io.trialgate.ports.Provider;
import io.trialgate.runtime.internal.compare.Matrix;
import io.trialgate.runtime.internal.load.JavaObjectProviders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.Locations;
import io.trialgate.runtime.internal.run.EarlierCases;
import io.trialgate.runtime.internal.scan.EvalValidation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an {@link Eval.Builder} has been given. It lays that over the eval file, if there is one, and loads the result. */
final class EvalDraft {
    private final @Nullable Path file;
    private final List<String> overrides = new ArrayList<>();
    private final Map<String, Object> keys = new LinkedHashMap<>();
    private final List<UnaryOperator<Spec>> options = new ArrayList<>();
    /** The providers of Java objects, by the key that each stands under. */
    final Map<String, Provider<?>> embedded = new LinkedHashMap<>();

    final List<Suite> suites = new ArrayList<>();
    final List<Spec> rules = new ArrayList<>();
    final List<Spec> tools = new ArrayList<>();
    Map<String, String> variables = System.getenv();
    Plugins plugins = Plugins.installed();

    @Nullable
    EarlierCases earlier;

    EvalDraft(@Nullable Path file) {
        this.file = file;
    }

    void override(String override) {
        checkState(file != null, "only an eval file has values to override");
        overrides.add(override);
    }

    void put(String key, Object value) {
        keys.put(key, value);
    }

    /** The change is made after every {@link #put}, whichever was called first. */
    void change(UnaryOperator<Spec> change) {
        options.add(change);
    }

    List<Matrix.Combination> combinations() {
        return Matrix.expand(spec(), settings());
    }

    Eval load(Matrix.Combination combination) {
        return load(combination.eval(), combination.settings(), LoadedEval.Need.ALL);
    }

    Eval load(LoadedEval.Need need) {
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
                keys.containsKey("target") || overrides.stream().anyMatch(each -> each.startsWith("target.identity")));
    }

    private Map<String, Value> settings() {
        return file == null ? Map.of() : Locations.settings(file, overrides, plugins);
    }

    Spec spec() {
        Spec spec = file == null ? Spec.object(Map.of(), Location.NONE) : Locations.eval(file, overrides, plugins);
        for (Map.Entry<String, Object> key : keys.entrySet()) {
            spec = spec.with(key.getKey(), key.getValue());
        }
        for (UnaryOperator<Spec> option : options) {
            spec = option.apply(spec);
        }
        spec = append(spec, "tools", tools);
        return append(append(spec, "suites", suites.stream().map(Suite::spec).toList()), "gate", rules);
    }

    private Plugins allPlugins() {
        Plugins all = earlier == null ? plugins : plugins.with(earlier);
        for (Provider<?> provider : embedded.values()) {
            all = all.with(provider);
        }
        List<Provider<?>> ofSuites = new ArrayList<>();
        suites.forEach(suite -> ofSuites.addAll(suite.embedded()));
        return JavaObjectProviders.addOnce(all, ofSuites);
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
