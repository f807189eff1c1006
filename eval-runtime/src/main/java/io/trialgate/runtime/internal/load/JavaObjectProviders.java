package io.trialgate.runtime.internal.load;

import io.trialgate.domain.Case;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.CaseSourceProvider;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.EmbeddingModelProvider;
import io.trialgate.ports.Grader;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Provider;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetProvider;
import io.trialgate.support.grading.JavaGraderProvider;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Providers of objects that Java code handed over, so that they load in the same way as a plug-in's. */
public final class JavaObjectProviders {
    private JavaObjectProviders() {}

    /** Adds providers, of which suites may share some. */
    public static Plugins addOnce(Plugins plugins, List<Provider<?>> providers) {
        Plugins all = plugins;
        Map<List<Object>, Provider<?>> byName = new HashMap<>();
        for (Provider<?> provider : providers) {
            Provider<?> first = byName.putIfAbsent(List.of(provider.getClass(), provider.type()), provider);
            if (first == null) {
                all = all.with(provider);
            } else if (provider instanceof OfGrader grader && !provider.equals(first)) {
                throw new InvalidInputException(
                        "two different graders are named '" + grader.name() + "'; share one, or rename one");
            }
        }
        return all;
    }

    public record OfTarget(Target target) implements TargetProvider {
        @Override
        public String type() {
            return "java";
        }

        @Override
        public String version() {
            return "1";
        }

        @Override
        public Target create(Options options) {
            return target;
        }
    }

    public record OfModel(String type, Model model) implements ModelProvider {

        @Override
        public String version() {
            return "1";
        }

        @Override
        public Model create(Options options) {
            return model;
        }
    }

    public record OfEmbedding(EmbeddingModel model) implements EmbeddingModelProvider {
        @Override
        public String type() {
            return "java";
        }

        @Override
        public String version() {
            return "1";
        }

        @Override
        public EmbeddingModel create(Options options) {
            return model;
        }
    }

    public record OfGrader(String name, String version, Grader grader) implements JavaGraderProvider {
        @Override
        public String type() {
            return "java:" + name;
        }

        @Override
        public Grader create(Options options) {
            return grader;
        }
    }

    /** Compared by identity: a list of cases can be long. */
    public static final class OfCases implements CaseSourceProvider {
        private final String suite;
        private final Iterable<Case> cases;

        public OfCases(String suite, Iterable<Case> cases) {
            this.suite = suite;
            this.cases = cases;
        }

        @Override
        public String type() {
            return "java:" + suite;
        }

        @Override
        public CaseSource create(Options options) {
            return JavaCases.of(cases);
        }
    }
}
