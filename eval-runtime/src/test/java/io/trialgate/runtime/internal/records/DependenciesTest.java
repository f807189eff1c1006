package io.trialgate.runtime.internal.records;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.io.File;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DependenciesTest {
    @Test
    void everyVersionOfALibraryIsRecorded() {
        String path =
                String.join(File.pathSeparator, "lib/json-2.15.4.jar", "classes", "lib/json-3.3.0.jar", "csv-1.0.jar");
        assertThat(Dependencies.of(path)).isEqualTo(Value.from(Map.of("json", "2.15.4 and 3.3.0", "csv", "1.0")));
    }
}
