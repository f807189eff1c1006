package io.trialgate.runtime;

import io.trialgate.ports.EvalConverter;
import io.trialgate.ports.EvalConverter.Conversion;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.support.io.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** Writes a converted eval into a folder, unless that would replace a file. */
final class EvalImport {
    private EvalImport() {}

    static ImportedEval write(Plugins plugins, Path config, Path folder) {
        Conversion eval =
                plugins.service(EvalConverter.class, "importing " + config).convert(config);
        List<Path> files = eval.files().keySet().stream().map(folder::resolve).toList();
        files.forEach(EvalImport::requireFree);
        eval.files().forEach((name, text) -> write(folder.resolve(name), text));
        return new ImportedEval(
                folder.resolve(Conversion.EVAL_FILE),
                files,
                eval.cases(),
                eval.ungraded(),
                eval.variants(),
                eval.leftBehind(),
                eval.notes());
    }

    private static void requireFree(Path file) {
        for (Path path = file; path != null; path = path.getParent()) {
            if (Files.exists(path, LinkOption.NOFOLLOW_LINKS) && (path.equals(file) || !Files.isDirectory(path))) {
                throw new InvalidInputException(
                        path + " exists already, and nothing is replaced; choose another folder");
            }
        }
    }

    private static void write(Path file, String text) {
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
        } catch (IOException e) {
            throw OutputFile.failure(file, e);
        }
        OutputFile.write(file, out -> out.write(text));
    }
}
