package io.trialgate.adapters.file.cases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.adapters.file.yaml.Yaml;
import io.trialgate.domain.Case;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.CaseSourceProvider;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import io.trialgate.ports.Recording;
import io.trialgate.ports.RecordingProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes files and reads their cases as the runtime would. */
final class Folder {
    final Path path;
    List<String> warnings = List.of();

    Folder(Path path) {
        this.path = path;
    }

    Folder with(String name, String text) throws IOException {
        Files.writeString(path.resolve(name), text);
        return this;
    }

    /** Each row is the inside of a JSON object, with single quotes for double ones. */
    Folder withRows(String name, String... rows) throws IOException {
        return with(
                name,
                Arrays.stream(rows)
                        .map(row -> "{" + row.replace('\'', '"') + "}\n")
                        .collect(joining()));
    }

    List<Case> live(String suite) throws IOException {
        Loading loading = loading();
        CaseSourceProvider provider =
                loading.plugins().find(CaseSourceProvider.class, "file").orElseThrow();
        return drain(loading.require(spec("suite.yaml", suite), provider::create)).stream()
                .map(CaseSource.Entry::testCase)
                .toList();
    }

    List<CaseSource.Entry> recorded(String target, String suite) throws IOException {
        Loading loading = loading();
        RecordingProvider provider =
                loading.plugins().find(RecordingProvider.class, "recorded").orElseThrow();
        Recording recording = loading.require(spec("target.yaml", target), provider::create);
        return drain(loading.require(spec("suite.yaml", suite), recording::cases));
    }

    private Loading loading() {
        return new Loading(Plugins.installed(), path, true, new Problems());
    }

    private Spec spec(String name, String yaml) throws IOException {
        return Yaml.read(new TextFile(Files.writeString(path.resolve(name), yaml), UTF_8));
    }

    private List<CaseSource.Entry> drain(CaseSource source) {
        Problems problems = new Problems();
        List<CaseSource.Batch> batches = new ArrayList<>();
        try (CaseSource.Cursor cursor = source.open(problems)) {
            for (CaseSource.Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                batches.add(batch);
            }
            List<CaseSource.Entry> entries = batches.parallelStream()
                    .flatMap(batch -> batch.decode().stream())
                    .toList();
            cursor.finish();
            warnings = problems.warnings();
            problems.check();
            return entries;
        }
    }
}
