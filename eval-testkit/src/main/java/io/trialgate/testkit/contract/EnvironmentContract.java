package io.trialgate.testkit.contract;

import static io.trialgate.testkit.contract.Checks.contractTest;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Environment.Instance;
import io.trialgate.ports.EnvironmentProvider;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Loading;
import io.trialgate.ports.ToolResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** The duties of an {@link Environment}. */
public final class EnvironmentContract {
    private static final Value EVALS_OWN = Value.MISSING;

    private final EnvironmentProvider provider;
    private final Spec options;
    private final Spec tool;
    private final Value arguments;
    private final Value fixture;

    private EnvironmentContract(EnvironmentProvider provider, Spec options, Spec tool, Value arguments, Value fixture) {
        this.provider = provider;
        this.options = options;
        this.tool = tool;
        this.arguments = arguments;
        this.fixture = fixture;
    }

    /**
     * Tests an environment.
     *
     * @param tool the {@code name} of a tool that changes the state, and those of its keys that the environment reads
     * @param arguments with which that tool succeeds on a fresh instance
     * @param fixture a case's own, whose state differs from the one that the options give
     */
    public static Stream<DynamicNode> of(
            EnvironmentProvider provider, Spec options, Map<String, ?> tool, Map<String, ?> arguments, Object fixture) {
        EnvironmentContract contract = new EnvironmentContract(
                provider,
                options,
                Spec.of(Value.from(tool), Location.NONE),
                Value.from(arguments),
                Value.from(fixture));
        return Stream.of(
                contractTest("starts every instance afresh", contract.on(contract::startsAfresh)),
                contractTest("keeps instances apart, on any thread", contract.on(contract::isolates)),
                contractTest("identifies the same state alike", contract.on(contract::identifiesAlike)),
                contractTest("tells a case's fixture from the eval's", contract.on(contract::tellsFixturesApart)),
                contractTest("reports each change once", contract.on(contract::reportsOnce)),
                contractTest("gives a field as the whole state has it", contract.on(contract::givesFields)),
                contractTest("lets an instance be closed twice", contract.on(EnvironmentContract::closesTwice)),
                contractTest("removes an instance's folder", contract.on(contract::removesFolder)),
                contractTest("can be used again after it was closed", contract.on(contract::reopens)));
    }

    /** Tests an environment with a case's fixture that it cannot use. */
    public static Stream<DynamicNode> ofUnusable(EnvironmentProvider provider, Spec options, Object fixture) {
        return Stream.of(contractTest("refuses a fixture that it cannot use, and says why", () -> {
            try (Environment environment = Adapters.create(provider, options)) {
                assertNotNull(
                        assertThrows(IllegalArgumentException.class, () -> environment.identify(Value.from(fixture)))
                                .getMessage(),
                        "a message for the user");
            }
        }));
    }

    private void startsAfresh(Environment environment) throws Failure, InterruptedException {
        Value initial = initial(environment, EVALS_OWN);
        use(environment);
        assertEquals(initial, initial(environment, EVALS_OWN), "the state of an instance after another was changed");
    }

    private void isolates(Environment environment) throws Failure, InterruptedException {
        try (Instance idle = environment.open(EVALS_OWN)) {
            Value initial = idle.state();
            Checks.runConcurrently(thread -> use(environment))
                    .forEach(began -> assertEquals(initial, began, "the state in which an instance began"));
            assertEquals(initial, idle.state(), "the state of an instance that nobody called");
            assertEquals(List.of(), idle.changes(), "the changes of an instance that nobody called");
            write(idle);
        }
    }

    private void identifiesAlike(Environment environment) throws Failure, InterruptedException {
        String digest = environment.identify(EVALS_OWN);
        assertFalse(digest.isBlank(), "the digest is blank");
        use(environment);
        assertEquals(digest, environment.identify(EVALS_OWN), "the digest after an instance was changed");
        try (Environment again = load()) {
            assertEquals(digest, again.identify(EVALS_OWN), "the digest when the eval is loaded again");
            Checks.runConcurrently(thread -> again.identify(fixture))
                    .forEach(each ->
                            assertEquals(environment.identify(fixture), each, "the digest of a case's fixture"));
        }
    }

    private void tellsFixturesApart(Environment environment) throws Failure, InterruptedException {
        assertNotEquals(environment.identify(EVALS_OWN), environment.identify(fixture), "the two digests");
        assertNotEquals(initial(environment, EVALS_OWN), initial(environment, fixture), "the two initial states");
    }

    private void reportsOnce(Environment environment) throws Failure, InterruptedException {
        try (Instance instance = environment.open(EVALS_OWN)) {
            assertEquals(List.of(), instance.changes(), "the changes before any call");
            write(instance);
            assertFalse(instance.changes().isEmpty(), "the state changed, and no change was reported");
            assertEquals(List.of(), instance.changes(), "the changes when asked a second time");
        }
    }

    private void givesFields(Environment environment) throws Failure, InterruptedException {
        try (Instance instance = environment.open(EVALS_OWN)) {
            write(instance);
            assertTrue(instance.state().isObject(), "the state is not an object");
            instance.state().fields().forEach((name, field) -> assertEquals(field, instance.state(name), name));
            assertEquals(Value.MISSING, instance.state("no_such_field"), "a field that the state lacks");
        }
    }

    private static void closesTwice(Environment environment) throws Failure, InterruptedException {
        Instance instance = environment.open(EVALS_OWN);
        instance.close();
        assertDoesNotThrow(instance::close, "the second close");
    }

    private void removesFolder(Environment environment) throws Failure, InterruptedException {
        Optional<Path> workdir;
        try (Instance instance = environment.open(EVALS_OWN)) {
            write(instance);
            workdir = instance.workdir();
            workdir.ifPresent(folder -> assertTrue(Files.isDirectory(folder), folder + " is not a folder"));
        }
        workdir.ifPresent(folder -> assertFalse(Files.exists(folder), folder + " outlived its instance"));
    }

    private void reopens(Environment environment) throws Failure, InterruptedException {
        String digest = environment.identify(EVALS_OWN);
        Value initial = use(environment);
        environment.close();
        assertEquals(initial, use(environment), "the initial state in a second run");
        assertEquals(digest, environment.identify(EVALS_OWN), "the digest in a second run");
    }

    private Executable on(ThrowingConsumer<Environment> check) {
        return () -> {
            try (Environment environment = load()) {
                check.accept(environment);
            }
        };
    }

    private Environment load() {
        Environment environment = Adapters.create(provider, options);
        boolean adopted = Loading.defaults().require(tool, keys -> environment.adopt(keys.text("name"), keys));
        assertTrue(adopted, "the environment did not adopt the tool");
        return environment;
    }

    /** Changes a new instance, and returns the state in which it began. */
    private Value use(Environment environment) throws Failure, InterruptedException {
        try (Instance instance = environment.open(EVALS_OWN)) {
            Value initial = instance.state();
            write(instance);
            return initial;
        }
    }

    private void write(Instance instance) throws Failure, InterruptedException {
        Value before = instance.state();
        ToolResult result = instance.call(tool.get("name").text(), arguments);
        assertFalse(result.failed(), result.text());
        assertNotEquals(before, instance.state(), "the state after the tool's call");
    }

    private static Value initial(Environment environment, Value fixture) throws Failure, InterruptedException {
        try (Instance instance = environment.open(fixture)) {
            return instance.state();
        }
    }
}
