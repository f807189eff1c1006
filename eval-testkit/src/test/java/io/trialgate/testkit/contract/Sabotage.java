package io.trialgate.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.testkit.Platform;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

final class Sabotage {
    private Sabotage() {}

    /** Runs a contract against a broken adapter, and asserts that each of these duties fails. */
    static void isCaught(Stream<DynamicNode> contract, String... duties) {
        Set<String> red = Platform.run(
                        () -> contract.filter(test -> Stream.of(duties).anyMatch(test.getDisplayName()::contains)))
                .red()
                .keySet();
        assertThat(duties).allSatisfy(contractTest -> assertThat(red).anyMatch(name -> name.contains(contractTest)));
    }
}
