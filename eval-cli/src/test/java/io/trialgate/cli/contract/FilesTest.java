package io.trialgate.cli.contract;

import static java.util.stream.Collectors.joining;

import io.trialgate.adapters.file.cases.FileCaseSourceProvider;
import io.trialgate.adapters.file.cases.RecordedTargetProvider;
import io.trialgate.adapters.file.store.DirectoryStoreProvider;
import io.trialgate.adapters.file.yaml.YamlEvalReaderProvider;
import io.trialgate.domain.Case;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Recording;
import io.trialgate.ports.Store;
import io.trialgate.runtime.internal.load.JavaCases;
import io.trialgate.store.CaseRows;
import io.trialgate.store.MemoryStore;
import io.trialgate.support.json.Json;
import io.trialgate.testkit.contract.Adapters;
import io.trialgate.testkit.contract.CaseSourceContract;
import io.trialgate.testkit.contract.EvalReaderContract;
import io.trialgate.testkit.contract.ProviderContract;
import io.trialgate.testkit.contract.RecordingContract;
import io.trialgate.testkit.contract.StoreContract;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class FilesTest {
    private static final Spec NO_OPTIONS = Spec.object(Map.of(), Location.NONE);

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicNode> providers() {
        return Stream.of(
                        ProviderContract.of(new DirectoryStoreProvider(), location("store")),
                        ProviderContract.of(
                                new FileCaseSourceProvider(),
                                suite(Stream.of(row(Case.of("a", "b"))))
                                        .with("encoding", "UTF-8")
                                        .with("map", Map.of("id", "id"))),
                        ProviderContract.of(
                                new RecordedTargetProvider(),
                                NO_OPTIONS.with("output", "answer").with("tool_error", "^Error")),
                        ProviderContract.of(new YamlEvalReaderProvider(), NO_OPTIONS))
                .flatMap(Function.identity());
    }

    @TestFactory
    Stream<DynamicNode> directoryStore() throws IOException {
        Files.writeString(folder.resolve("file"), "in the way");
        return Stream.concat(StoreContract.of(this::store), StoreContract.ofUnreachable(store("file/store")));
    }

    @TestFactory
    Stream<DynamicNode> memoryStore() {
        Map<String, Store> stores = new ConcurrentHashMap<>();
        return StoreContract.of(place -> stores.computeIfAbsent(place, unused -> new MemoryStore()));
    }

    @TestFactory
    Stream<DynamicNode> javaCases() {
        return Stream.concat(CaseSourceContract.of(JavaCases::of), CaseSourceContract.ofConversations(JavaCases::of));
    }

    @TestFactory
    Stream<DynamicNode> caseFiles() {
        Value.Builder good = row(Case.of("a", "b"));
        return Stream.concat(
                CaseSourceContract.of(cases -> source(cases.stream().map(FilesTest::row))),
                CaseSourceContract.ofTwoMistakes(source(Stream.of(
                        row(Case.of("c", "d")).put("critical", "maybe"),
                        row(Case.of("e", "f")).put("review_date", "soon"),
                        good))));
    }

    @TestFactory
    Stream<DynamicNode> conversationsInCaseFiles() {
        return CaseSourceContract.ofConversations(
                cases -> source(cases.stream().map(each -> CaseRows.flat(each).toBuilder())));
    }

    @TestFactory
    Stream<DynamicNode> recordedOutputs() {
        Recording recording = Adapters.create(new RecordedTargetProvider(), NO_OPTIONS.with("trial", "trial"));
        return RecordingContract.of(rows -> Loading.defaults()
                .require(
                        suite(rows.stream()
                                .map(each -> row(each.testCase())
                                        .put("trial", each.trial())
                                        .put("output", each.output()))),
                        recording::cases));
    }

    @TestFactory
    Stream<DynamicNode> evalFiles() {
        return EvalReaderContract.of(
                Adapters.create(new YamlEvalReaderProvider(), NO_OPTIONS),
                eval -> eval.fields().entrySet().stream()
                        .map(field -> field.getKey() + ": " + Json.write(field.getValue()))
                        .collect(joining("\n")),
                "name: [");
    }

    private Spec location(String place) {
        return NO_OPTIONS.with("location", folder.resolve(place).toString());
    }

    private Store store(String place) {
        return Adapters.create(new DirectoryStoreProvider(), location(place));
    }

    private CaseSource source(Stream<Value.Builder> rows) {
        return Adapters.create(new FileCaseSourceProvider(), suite(rows));
    }

    private static Value.Builder row(Case each) {
        return Value.object()
                .put("id", each.id())
                .put("input", each.task().input())
                .put("expected", each.expected());
    }

    private Spec suite(Stream<Value.Builder> rows) {
        try {
            Path file = Files.createTempFile(folder, "cases", ".jsonl");
            return NO_OPTIONS.with(
                    "cases",
                    Files.write(file, rows.map(row -> Json.write(row.build())).toList())
                            .toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
