package io.trialgate.testkit;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Event;

/** Runs dynamic tests on the JUnit Platform, and tells how each ended. */
public record Platform(EngineExecutionResults results) {
    private static Supplier<Stream<DynamicNode>> current = Stream::empty;

    static class Factory {
        @TestFactory
        Stream<DynamicNode> release() {
            return current.get();
        }
    }

    public static Platform run(Supplier<Stream<DynamicNode>> factory) {
        return run(factory, selectClass(Factory.class), false);
    }

    static Platform runInParallel(Supplier<Stream<DynamicNode>> factory) {
        return run(factory, selectClass(Factory.class), true);
    }

    /** Selects one node, as an IDE does. */
    static Platform runOnly(String node, Supplier<Stream<DynamicNode>> factory) {
        return run(
                factory,
                selectUniqueId("[engine:junit-jupiter]/[class:" + Factory.class.getName()
                        + "]/[test-factory:release()]/" + node),
                false);
    }

    private static synchronized Platform run(
            Supplier<Stream<DynamicNode>> factory, DiscoverySelector selector, boolean parallel) {
        current = factory;
        return new Platform(EngineTestKit.engine("junit-jupiter")
                .configurationParameter("junit.jupiter.execution.parallel.enabled", String.valueOf(parallel))
                .configurationParameter("junit.jupiter.execution.parallel.mode.default", "concurrent")
                .selectors(selector)
                .execute());
    }

    public List<String> green() {
        return results.testEvents().succeeded().map(event -> shortName(event)).toList();
    }

    /** The name and message of each test or container that failed. */
    public Map<String, String> red() {
        return ended(TestExecutionResult.Status.FAILED);
    }

    Map<String, String> aborted() {
        return ended(TestExecutionResult.Status.ABORTED);
    }

    private Map<String, String> ended(TestExecutionResult.Status status) {
        Map<String, String> ended = new LinkedHashMap<>();
        results.allEvents().finished().stream().forEach(event -> {
            TestExecutionResult result = event.getRequiredPayload(TestExecutionResult.class);
            if (result.getStatus() == status) {
                ended.put(shortName(event), result.getThrowable().orElseThrow().toString());
            }
        });
        return ended;
    }

    /** A test's name without its suite and its eval. */
    private static String shortName(Event event) {
        return event.getTestDescriptor().getDisplayName().replaceAll("^\\w+/| \\[\\w+]$", "");
    }
}
