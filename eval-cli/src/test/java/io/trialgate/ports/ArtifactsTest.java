package io.trialgate.ports;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

/** It is in this module because only the command has every adapter on its class path. */
class ArtifactsTest {
    @Test
    void theTableListsWhatTheArtifactsProvideAndNothingElse() {
        List<String> provided = new ArrayList<>();
        for (JavaClass port : new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("io.trialgate.ports")) {
            // No eval asks for a classifier, so none can be missing.
            if (port.isInterface() && !port.isEquivalentTo(ExceptionClassifier.class)) {
                for (Object found : ServiceLoader.load(port.reflect())) {
                    String[] name = found.getClass().getName().split("\\.", -1);
                    if (!name[2].equals("cli")) {
                        String type = found instanceof Provider<?> provider ? provider.type() : "";
                        provided.add(line("eval-" + name[2] + "-" + name[3], port.reflect(), type));
                    }
                }
            }
        }
        assertThat(Artifacts.TABLE.stream()
                        .flatMap(row -> (row.types().isEmpty() ? List.of("") : row.types())
                                .stream().map(type -> line(row.artifact(), row.port(), type))))
                .containsExactlyInAnyOrderElementsOf(provided);
    }

    private static String line(String artifact, Class<?> port, String type) {
        return artifact + " " + port.getSimpleName() + " " + type;
    }
}
