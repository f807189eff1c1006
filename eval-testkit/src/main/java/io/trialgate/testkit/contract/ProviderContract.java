package io.trialgate.testkit.contract;

import static io.trialgate.testkit.contract.Checks.contractTest;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.reflect.TypeToken;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Options;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Provider;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/** The duties of every {@link Provider}. */
public final class ProviderContract {
    private static final String UNKNOWN = "no_such_option";

    private final Provider<?> provider;
    private final Spec options;
    private final Map<String, String> secrets;

    private ProviderContract(Provider<?> provider, Spec options, Map<String, String> secrets) {
        this.provider = provider;
        this.options = options;
        this.secrets = secrets;
    }

    /** Tests a provider with options that it accepts. Leave out those that the runtime reads, such as {@code retries}. */
    public static Stream<DynamicNode> of(Provider<?> provider, Spec options) {
        return of(provider, options, Map.of());
    }

    /** The same, with made-up secrets as the only environment variables. */
    public static Stream<DynamicNode> of(Provider<?> provider, Spec options, Map<String, String> secrets) {
        ProviderContract contract = new ProviderContract(provider, options, secrets);
        return Stream.of(
                contractTest("has a lasting type and version", contract::isNamed),
                contractTest("is found by ServiceLoader", contract::isFound),
                contractTest("describes the same options alike, on any thread", contract::describesAlike),
                contractTest("leaves an unknown key to be refused", contract::refusesUnknownKey),
                contractTest("reports a value of the wrong shape, and does not crash", contract::survivesWrongShapes),
                contractTest("keeps secrets out of the manifest", contract::keepsSecrets));
    }

    private void isNamed() throws ReflectiveOperationException {
        assertFalse(provider.type().isBlank() || provider.version().isBlank(), "the type or the version is blank");
        Provider<?> another = provider.getClass().getConstructor().newInstance();
        assertEquals(provider.type(), another.type(), "the type of a second instance");
        assertEquals(provider.version(), another.version(), "the version of a second instance");
    }

    private void isFound() {
        List<? extends Class<?>> ports = TypeToken.of(provider.getClass()).getTypes().interfaces().rawTypes().stream()
                .filter(type -> List.of(type.getInterfaces()).contains(Provider.class))
                .toList();
        assertFalse(ports.isEmpty(), "it implements no port's provider, such as GraderProvider");
        for (Class<?> port : ports) {
            List<Class<?>> named = ServiceLoader.load(port).stream()
                    .filter(each -> ((Provider<?>) each.get()).type().equals(provider.type()))
                    .<Class<?>>map(ServiceLoader.Provider::type)
                    .toList();
            assertEquals(
                    List.of(provider.getClass()),
                    named,
                    "the providers of this type in META-INF/services/" + port.getName());
        }
    }

    private void describesAlike() throws InterruptedException {
        Value first = describe(options);
        Checks.runConcurrently(thread -> describe(options))
                .forEach(again -> assertEquals(first, again, "the manifest would differ from run to run"));
    }

    private void refusesUnknownKey() {
        InvalidInputException refusal =
                assertThrows(InvalidInputException.class, () -> describe(options.with(UNKNOWN, 1)));
        assertTrue(String.valueOf(refusal.getMessage()).contains(UNKNOWN), "the refusal does not name the key");
    }

    private void survivesWrongShapes() {
        List<Object> shapes = List.of(Value.NULL, "", "(", -1, List.of(List.of()), Map.of("a", Map.of()));
        for (String key : options.value().fields().keySet()) {
            for (Object shape : shapes) {
                assertDoesNotThrow(
                        () -> loading().read(options.with(key, shape), this::build),
                        "given " + key + ": " + Value.from(shape));
            }
        }
    }

    private void keepsSecrets() {
        String manifest = describe(options).toString();
        secrets.forEach(
                (name, secret) -> assertFalse(manifest.contains(secret), "the manifest holds the value of " + name));
    }

    private Value describe(Spec given) {
        return loading().require(given, this::build);
    }

    private Loading loading() {
        return Adapters.loading(Plugins.installed(), secrets);
    }

    private Value build(Options read) {
        read.optionalText("type");
        assertNotNull(provider.create(read), "what create returned");
        return read.description();
    }
}
