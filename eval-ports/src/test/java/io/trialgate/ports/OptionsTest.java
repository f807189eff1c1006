package io.trialgate.ports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OptionsTest {
    @TempDir
    Path folder;

    @Test
    void badValuesAndUnreadKeysAreAllReported() {
        assertThatThrownBy(() -> read(
                        true,
                        Map.of("n", 1.5, "min", 90, "wait", 5, "strickt", true),
                        options -> List.of(
                                options.integer("n", 1, 9, 1),
                                options.rate("min"),
                                options.duration("wait", Duration.ZERO),
                                options.flag("strict", false))))
                .hasMessageContainingAll(
                        "eval.yaml:3", "a whole number", "a rate", "with its unit", "strickt", "strict");
    }

    @Test
    void aTimeThatNoClockCanHoldIsRefused() {
        assertThatThrownBy(() ->
                        read(true, Map.of("wait", "999999999h"), options -> options.duration("wait", Duration.ZERO)))
                .hasMessageContaining("at most 100 years");
    }

    @Test
    void theDescriptionHoldsContentAndNoDefaults() throws IOException {
        Files.writeString(folder.resolve("p.md"), "Be brief.");
        Value description = read(true, Map.of("file", "p.md", "wait", "2s", "strict", false), options -> {
            assertThat(options.fileText("file")).contains("Be brief.");
            assertThat(options.duration("wait", Duration.ZERO)).hasSeconds(2);
            assertThat(options.flag("strict", false)).isFalse();
            return options.description();
        });
        assertThat(description).isEqualTo(Value.from(Map.of("file", "Be brief.", "wait", "2000ms")));
    }

    @Test
    void aDataFileCannotReachOutsideTheEvalsFolder() {
        assertThatThrownBy(() -> read(false, Map.of("file", "../p.md"), options -> options.path("file")))
                .hasMessageContaining("only name files in the eval's folder");
    }

    private <T> T read(boolean trusted, Map<String, Object> keys, Function<Options, T> build) {
        return new Loading(Plugins.installed(), folder, trusted, new Problems())
                .require(Spec.of(Value.from(keys), new Location("eval.yaml", 3)), build);
    }
}
