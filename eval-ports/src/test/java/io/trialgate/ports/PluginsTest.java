package io.trialgate.ports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Task;
import org.junit.jupiter.api.Test;

class PluginsTest {
    private record Named(String type, String version) implements TargetProvider {
        @Override
        public Target create(Options options) {
            return Target.of(Task::text);
        }
    }

    private final Plugins plugins = Plugins.installed().with(new Named("echo", "1"));

    @Test
    void aProviderIsFoundUnderItsOwnPort() {
        assertThat(plugins.find(TargetProvider.class, "echo")).isPresent();
        assertThat(plugins.find(GraderProvider.class, "echo")).isEmpty();
    }

    @Test
    void twoProvidersCannotShareAName() {
        assertThatThrownBy(() -> plugins.with(new Named("echo", "2")).types(TargetProvider.class))
                .hasMessageContaining("two providers are named 'echo'");
    }
}
