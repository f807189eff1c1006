package io.trialgate.testkit.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EvalReader;
import io.trialgate.ports.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** The duties of an {@link EvalReader}. */
public final class EvalReaderContract {
    private static final Value EVAL = Value.object()
            .put("name", "sample")
            .put(
                    "target",
                    Value.object()
                            .put("type", "openai")
                            .put("system", Checks.AWKWARD)
                            .build())
            .put("suites", Value.from(List.of(Map.of("trials", 4))))
            .build();

    private final EvalReader reader;
    private final Function<Value, String> writer;

    private EvalReaderContract(EvalReader reader, Function<Value, String> writer) {
        this.reader = reader;
        this.writer = writer;
    }

    /**
     * Tests a reader.
     *
     * @param writer writes a value in the reader's syntax
     * @param malformed text that is not in that syntax
     */
    public static Stream<DynamicNode> of(EvalReader reader, Function<Value, String> writer, String malformed) {
        EvalReaderContract contract = new EvalReaderContract(reader, writer);
        return Stream.of(
                contract.contractTest(
                        "reads what was written",
                        file -> assertEquals(EVAL, reader.read(file, List.of()).value())),
                contract.contractTest("knows the file and line of each key", contract::locates),
                contract.contractTest("applies overrides in order", contract::overrides),
                contract.contractTest(
                        "refuses an override that does not fit",
                        file -> contract.refusal(file, List.of("target.type"))),
                contract.contractTest(
                        "refuses a missing file by name",
                        file -> contract.refusesByName(file.resolveSibling("missing"))),
                contract.contractTest(
                        "refuses a malformed file by name",
                        file -> contract.refusesByName(Files.writeString(file, malformed))));
    }

    private DynamicNode contractTest(String name, ThrowingConsumer<Path> check) {
        return Checks.contractTest(
                name,
                () -> Checks.inFolder(
                        folder -> check.accept(Files.writeString(folder.resolve("eval"), writer.apply(EVAL)))));
    }

    private void locates(Path file) throws IOException {
        Spec eval = reader.read(file, List.of());
        List<String> lines = Files.readAllLines(file);
        Map.of(
                        "name",
                        eval.get("name"),
                        "system",
                        eval.get("target").get("system"),
                        "trials",
                        eval.get("suites").oneOrMany().get(0).get("trials"))
                .forEach((key, field) -> {
                    int line = field.location().line();
                    assertEquals(file.toString(), field.location().source());
                    assertTrue(
                            line >= 1
                                    && line <= lines.size()
                                    && lines.get(line - 1).contains(key),
                            key + " is not on line " + line);
                });
    }

    private void overrides(Path file) {
        Spec eval = reader.read(file, List.of("target.model=first", "name=other", "target.model=last"));
        assertEquals("last", eval.get("target").get("model").text());
        assertEquals("other", eval.get("name").text());
        assertEquals("openai", eval.get("target").get("type").text());
    }

    private void refusesByName(Path file) {
        String message = refusal(file, List.of());
        assertTrue(message.contains(file.toString()), () -> "the file is not named in: " + message);
    }

    private String refusal(Path file, List<String> overrides) {
        return String.valueOf(assertThrows(InvalidInputException.class, () -> reader.read(file, overrides))
                .getMessage());
    }
}
