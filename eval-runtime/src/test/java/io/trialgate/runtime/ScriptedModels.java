package io.trialgate.runtime;

import io.trialgate.domain.Case;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.Plugins;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Evals whose target is a model that a test supplies. */
final class ScriptedModels {
    private ScriptedModels() {}

    record Provided(Model model) implements ModelProvider {
        @Override
        public String type() {
            return "scripted";
        }

        @Override
        public String version() {
            return "1";
        }

        @Override
        public Model create(Options options) {
            options.optionalText("key_env").ifPresent(options.variables()::secret);
            return model;
        }
    }

    static Eval.Builder draft(Model model, Suite... suites) {
        Eval.Builder eval = Eval.builder("demo")
                .plugins(Plugins.installed().with(new Provided(model)))
                .target(Spec.type("scripted"));
        Stream.of(suites).forEach(eval::suite);
        return eval;
    }

    static String asked(Model.Request request) {
        return request.messages().get(request.messages().size() - 1).text();
    }

    /** Cases that "yes" passes. */
    static Suite questions(int count) {
        return Evals.suite(
                "s",
                IntStream.range(0, count)
                        .mapToObj(i -> Case.of("c" + i, "q" + i, "yes"))
                        .toArray(Case[]::new));
    }

    static Figures figures(Run run) {
        return run.outcome().suites().get(0).figures();
    }

    static double metric(Run run, String name) {
        return figures(run).metric(name).orElseThrow().value();
    }
}
