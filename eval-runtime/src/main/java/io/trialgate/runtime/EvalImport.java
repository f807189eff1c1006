package io.trialgate.runtime;

import io.trialgate.ports.EvalConverter;
import io.trialgate.ports.EvalConverter.Conversion;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problem;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.scan.EvalValidation;
import io.trialgate.support.io.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes a converted eval into a folder, unless that would replace a file, and checks that it loads. */
final class EvalImport {
    private EvalImport() {}

    static ImportedEval write(Plugins plugins, Path config, Path folder) {
        Conversion eval =
                plugins.service(EvalConverter.class, "importing " + config).convert(config);
        List<Path> files = eval.files().keySet().stream().map(folder::resolve).toList();
        files.forEach(EvalImport::requireFree);
        eval.files().forEach((name, text) -> write(folder.resolve(name), text));
        Path file = folder.resolve(Conversion.EVAL_FILE);
        return new ImportedEval(
                file,
                files,
                eval.cases(),
                eval.ungraded(),
                eval.variants(),
                Stream.concat(eval.leftBehind().stream(), refusals(plugins, file, eval.variants()).stream())
                        .toList(),
                eval.notes());
    }

    /** What a run or a comparison would refuse, other than a key that is not exported yet. Nothing is called. */
    private static List<Problem> refusals(Plugins plugins, Path file, int variants) {
        Eval.Builder eval = Eval.from(file).plugins(plugins).variables(Map.of());
        try {
            if (variants > 1) {
                eval.draft.combinations().forEach(variant -> scan(eval.draft.load(variant)));
            } else {
                scan(eval.build());
            }
            return List.of();
        } catch (InvalidInputException e) {
            return e.problems().stream()
                    .map(each -> new Problem(each.location(), "mend this before a run: " + each.message()))
                    .toList();
        }
    }

    private static void scan(Eval eval) {
        var unused = EvalValidation.scanWithoutTarget(eval.loaded(), new Problems(), RunSettings.QUIET);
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
