package io.trialgate.cli.fuzz;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Jazzer's way in to the targets. {@code .ci/fuzz} runs it. */
public final class Fuzz {
    static final Map<String, Supplier<Parser>> TARGETS = new TreeMap<>(Map.ofEntries(
            Map.entry("numbers", NumberFuzz::new),
            Map.entry("choices", ChoiceFuzz::new),
            Map.entry("verdicts", VerdictFuzz::new),
            Map.entry("transcripts", TranscriptFuzz::new),
            Map.entry("traces", TraceFuzz::new),
            Map.entry("records", RecordFuzz::new),
            Map.entry("baselines", BaselineFuzz::new),
            Map.entry("json", JsonFuzz::new),
            Map.entry("tables", TableFuzz::new),
            Map.entry("workbooks", WorkbookFuzz::new),
            Map.entry("promptfoo", PromptfooFuzz::new),
            Map.entry("receipts", ReceiptFuzz::new),
            Map.entry("dates", DateFuzz::new),
            Map.entry("secrets", SecretFuzz::new),
            Map.entry("growth", GrowthFuzz::new)));

    private static Parser chosen;

    private Fuzz() {}

    /** A parser, and what must hold of it for any input. */
    interface Parser {
        List<String> seeds();

        /** Whatever it throws is a finding. */
        void check(byte[] input) throws Exception;
    }

    /** Writes each target's seeds to a folder of its name. */
    public static void main(String[] arguments) throws IOException {
        for (String name : TARGETS.keySet()) {
            Path folder = Files.createDirectories(Path.of(arguments[0], name));
            List<String> seeds = TARGETS.get(name).get().seeds();
            for (int i = 0; i < seeds.size(); i++) {
                Files.writeString(folder.resolve("seed-" + i), seeds.get(i));
            }
        }
    }

    public static void fuzzerInitialize(String[] arguments) {
        chosen = TARGETS.get(arguments[0]).get();
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        chosen.check(input);
    }

    static String text(byte[] input) {
        return new String(input, StandardCharsets.UTF_8);
    }

    /** Closes any reasoning in the text, since an answer inside open reasoning is no answer. */
    static String thenAnswer(String text, String answer) {
        return text + (text.contains("<think>") ? "</think>\n" : "\n") + answer;
    }

    static void require(boolean holds, String what) {
        if (!holds) {
            throw new AssertionError(what);
        }
    }

    /** In these seeds, an apostrophe stands for a double quote. */
    static List<String> json(String... seeds) {
        return Stream.of(seeds).map(seed -> seed.replace('\'', '"')).toList();
    }

    /** A file to write inputs to, which goes when the JVM ends. */
    static Path scratch(String extension) {
        try {
            Path file = Files.createTempFile("fuzz", extension);
            file.toFile().deleteOnExit();
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Grade grade(ConfiguredGrader grader, Object key, String output) throws InterruptedException {
        Grade grade = grader.grade(new GradingInput(
                Case.builder()
                        .id("a")
                        .input("Q")
                        .expected(key)
                        .context("Source.")
                        .build(),
                Response.of(output)));
        require(!grade.reason().startsWith("the grader threw"), grade.reason());
        return grade;
    }
}
