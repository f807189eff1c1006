package io.trialgate.runtime.internal.load;

import io.trialgate.domain.Case;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.CaseSourceProvider;
import io.trialgate.ports.Grader;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetProvider;

/** Providers of objects that Java code handed over, so that they load in the same way as a plug-in's. */
public final class Embedded {
    private Embedded() {}

    public record TheTarget(Target target) implements TargetProvider {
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

    public record TheModel(String type, Model model) implements ModelProvider {

        @Override
        public String version() {
            return "1";
        }

        @Override
        public Model create(Options options) {
            return model;
        }
    }

    public record TheGrader(String name, String version, Grader grader) implements GraderProvider {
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
    public static final class TheCases implements CaseSourceProvider {
        private final String suite;
        private final Iterable<Case> cases;

        public TheCases(String suite, Iterable<Case> cases) {
            this.suite = suite;
            this.cases = cases;
        }

        @Override
        public String type() {
            return "java:" + suite;
        }

        @Override
        public String version() {
            return "1";
        }

        @Override
        public CaseSource create(Options options) {
            return CaseLists.of(cases);
        }
    }
}
