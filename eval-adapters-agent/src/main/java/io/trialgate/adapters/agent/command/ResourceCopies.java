package io.trialgate.adapters.agent.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Maven and Gradle copy a project's resources, so a file of cases among them is on disk more than once. */
final class ResourceCopies {
    /** Each list has the folders of a project that hold the same files. */
    private static final List<List<String>> FOLDERS = List.of(
            List.of("src/test/resources", "target/test-classes", "build/resources/test"),
            List.of("src/main/resources", "target/classes", "build/resources/main"));

    private ResourceCopies() {}

    /** The file, and its source or copies if it is a resource. */
    static Stream<Path> including(Path file) {
        Stream<Path> projects = Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent);
        return Stream.concat(
                Stream.of(file),
                projects.flatMap(project -> FOLDERS.stream().flatMap(same -> within(project, same, file))));
    }

    private static Stream<Path> within(Path project, List<String> sameFolders, Path file) {
        return sameFolders.stream()
                .map(project::resolve)
                .filter(file::startsWith)
                .map(folder -> folder.relativize(file))
                .flatMap(name ->
                        sameFolders.stream().map(other -> project.resolve(other).resolve(name)))
                .filter(Files::exists);
    }
}
