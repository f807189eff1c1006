package io.trialgate.testkit.contract;

import static io.trialgate.testkit.contract.Sabotage.isCaught;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Grader;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Options;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;

class BrokenGraderTest {
    private record Broken(Function<Options, Grader> factory) implements GraderProvider {
        @Override
        public String type() {
            return "broken";
        }

        @Override
        public String version() {
            return "1";
        }

        @Override
        public Grader create(Options options) {
            return factory.apply(options);
        }
    }

    private static Stream<DynamicNode> contract(Grader grader) {
        return GraderContract.of(
                new Broken(options -> grader),
                Spec.type("broken"),
                Case.of("q", "yes"),
                Response.of("yes"),
                Response.of("no"));
    }

    @Test
    void aGraderThatPassesEverything() {
        isCaught(contract(trial -> Grade.pass()), "says why", "nothing to grade", "missing answer key");
    }

    @Test
    void aGraderThatCrashesAndGivesNoReason() {
        isCaught(
                contract(trial -> trial.actual().text().charAt(0) == 'Y' ? Grade.pass() : Grade.fail("")),
                "good response",
                "says why",
                "without crashing");
    }

    @Test
    void aGraderThatRemembers() {
        Set<Value> seen = ConcurrentHashMap.newKeySet();
        isCaught(
                contract(trial -> seen.add(trial.actual()) && trial.expected().equals(trial.actual())
                        ? Grade.pass()
                        : Grade.fail("no")),
                "keeps nothing");
    }

    @Test
    void aCarelessProvider() {
        Broken provider = new Broken(options -> {
            int limit = Integer.parseInt(options.text("limit"));
            options.has("no_such_option");
            options.describe(
                    "session",
                    Value.of(UUID.randomUUID()
                            + options.variables().secret("KEY").orElseThrow()));
            return trial -> Grade.pass(limit);
        });
        isCaught(
                ProviderContract.of(provider, Spec.type("broken").with("limit", 1), Map.of("KEY", "made-up-secret")),
                "lasting",
                "ServiceLoader",
                "alike",
                "unknown key",
                "wrong shape",
                "secrets");
    }
}
