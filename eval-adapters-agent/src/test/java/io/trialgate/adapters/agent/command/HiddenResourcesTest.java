package io.trialgate.adapters.agent.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HiddenResourcesTest {
    @Test
    void aJarIsHiddenForTheCasesInIt(@TempDir Path folder) throws IOException {
        Path jar = folder.toRealPath().resolve("my 100% cases.jar");
        try (FileSystem entries = FileSystems.newFileSystem(jar, Map.of("create", true))) {
            Path cases = Files.writeString(entries.getPath("/my faq.csv"), "input\nOpen?\n");
            assertThat(HiddenPaths.of(Set.of(cases), folder)).contains(jar);
        }
    }

    @Test
    void aResourceIsHiddenWithItsSourceAndCopies(@TempDir Path folder) throws IOException {
        List<Path> copies = new ArrayList<>();
        for (String place : List.of("src/test/resources", "target/test-classes", "build/resources/test")) {
            Path evals = Files.createDirectories(folder.toRealPath().resolve(place + "/evals"));
            Files.writeString(evals.resolve("prompt.md"), "Be brief.");
            copies.add(Files.writeString(evals.resolve("faq.csv"), "input\nOpen?\n"));
        }
        for (Path named : copies) {
            assertThat(HiddenPaths.of(Set.of(named), folder))
                    .containsAll(copies)
                    .noneMatch(hidden -> named.resolveSibling("prompt.md").startsWith(hidden));
        }
    }
}
