package io.trialgate.adapters.agent.directory;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;

/** The tools that a folder brings. What they reject is thrown, as an IOException or an IllegalArgumentException. */
final class FileTools {
    private static final int MAX_FILE_SIZE = 8 << 20;
    private static final int MAX_LISTED = 10_000;
    private static final int MAX_WRITE_DEPTH = 64;
    private static final Value PATH = text("A path relative to the working folder, such as src/app.py.");

    static final List<Value> DECLARED = List.of(
            tool("read_file", "Read a text file.", "read", Value.object().put("path", PATH), "path")
                    .build(),
            tool(
                            "list_files",
                            "List the files in a folder and in all folders below it.",
                            "read",
                            Value.object().put("path", text("A folder; the working folder if left out.")))
                    .build(),
            tool(
                            "write_file",
                            "Create or replace a text file. Missing folders are created.",
                            "write",
                            Value.object().put("path", PATH).put("content", text("The whole new text of the file.")),
                            "path",
                            "content")
                    .put("repeatable", true)
                    .build());

    private final ConfinedFolder confined;

    FileTools(ConfinedFolder confined) {
        this.confined = confined;
    }

    Value call(String tool, Value arguments) throws IOException {
        Value name = arguments.get("path");
        Path path = confined.resolve(name.isAbsent() ? "" : name.text());
        return switch (tool) {
            case "read_file" -> Value.of(confined.readText(path, MAX_FILE_SIZE));
            case "list_files" -> list(path);
            case "write_file" -> write(path, arguments.get("content"));
            default -> throw new IllegalStateException(tool + " was not adopted");
        };
    }

    private Value list(Path folder) throws IOException {
        checkArgument(Files.isDirectory(folder), "there is no such folder");
        List<String> files = FolderListing.of(confined.root(), folder).entrySet().stream()
                .filter(found -> !found.getValue().isDirectory())
                .map(Map.Entry::getKey)
                .toList();
        checkArgument(files.size() <= MAX_LISTED, "there are more than 10,000 files; list a folder further down");
        return Value.from(files);
    }

    private Value write(Path file, Value content) throws IOException {
        checkArgument(content.isText(), "content must be text");
        byte[] bytes = content.text().getBytes(UTF_8);
        checkArgument(bytes.length <= MAX_FILE_SIZE, "the content is larger than the limit of 8 MB");
        Path relative = confined.root().relativize(file);
        checkArgument(relative.getNameCount() <= MAX_WRITE_DEPTH, "the path has more than %s parts", MAX_WRITE_DEPTH);
        for (int depth = 1; depth < relative.getNameCount(); depth++) {
            Path folder = confined.root().resolve(relative.subpath(0, depth));
            if (!Files.isDirectory(folder)) {
                Files.createDirectory(folder);
            }
        }
        try (OutputStream out = Channels.newOutputStream(confined.open(
                file, StandardOpenOption.WRITE, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING))) {
            out.write(bytes);
        }
        return Value.object().put("bytes", bytes.length).build();
    }

    private static Value.Builder tool(
            String name, String description, String effect, Value.Builder properties, String... required) {
        return Value.object()
                .put("name", name)
                .put("description", description)
                .put("effect", effect)
                .put(
                        "parameters",
                        Value.object()
                                .put("type", "object")
                                .put("properties", properties.build())
                                .put("required", Value.from(List.of(required)))
                                .put("additionalProperties", false)
                                .build());
    }

    private static Value text(String description) {
        return Value.object()
                .put("type", "string")
                .put("description", description)
                .build();
    }
}
