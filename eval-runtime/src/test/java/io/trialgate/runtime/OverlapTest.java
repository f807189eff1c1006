package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.suite;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.health.Check;
import io.trialgate.ports.Model;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverlapTest {
    private static final String FERRY =
            "A ferry leaves the harbour at nine with 40 cars and drops 12 of them at the island. How many reach the mainland?";
    private static final String PARCEL = "昨日注文した青いマグカップが割れた状態で届きました。交換と返金のどちらが早いですか。";
    private static final Suite HELD = suite(
            SuiteKind.HOLDOUT,
            "held",
            Case.of("ferry", FERRY, "28"),
            Case.of(
                    "parcel",
                    List.of(
                            Map.of("role", "system", "content", "Be brief."),
                            Map.of("role", "user", "content", PARCEL)),
                    "交換"));

    @TempDir
    Path folder;

    @Test
    void aCopyInAnotherSuiteNamesTheHoldoutCaseAndQuotesNothing() {
        Suite development = suite(
                "dev",
                RIGHT,
                Case.of(
                        "boat",
                        Map.of("question", FERRY.replace("ferry", "boat").replace("40", "45")),
                        "33"));
        assertThat(overlaps(Evals.draft(ECHO, development, HELD), new CheckOptions()))
                .singleElement()
                .asString()
                .startsWith("held/ferry")
                .endsWith("case dev/boat")
                .doesNotContain("harbour");
    }

    @Test
    void aCopyInTheTargetsPromptOrFilesIsFound() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.md"), "# 例\n" + PARCEL + "\n以上です。");
        Eval.Builder eval = ScriptedModels.draft(request -> Model.Reply.of("-"), HELD)
                .targetOption("system", "For example: " + FERRY + " Answer: 28")
                .targetOption("files", notes.toString());
        assertThat(overlaps(eval, new CheckOptions()))
                .containsExactly(
                        "held/ferry 100% of its wording is in the target's system",
                        "held/parcel 100% of its wording is in " + notes);
    }

    @Test
    void aCopyIsFoundInEscapedCompressedTextAndAcrossStretches() throws IOException {
        String escaped = PARCEL.chars()
                .mapToObj(c -> "\\u" + HexFormat.of().toHexDigits((char) c))
                .collect(joining());
        try (Writer out = new OutputStreamWriter(
                new GZIPOutputStream(Files.newOutputStream(folder.resolve("train.jsonl.gz"))), UTF_8)) {
            out.write(" ".repeat((1 << 18) + 8 * FERRY.length() - 50) + FERRY + "\n{\"text\": \"" + escaped + "\"}\n");
        }
        assertThat(overlaps(Evals.draft(ECHO, HELD), new CheckOptions().corpus(folder)))
                .hasSize(2)
                .allMatch(found -> found.contains("100%"));
    }

    @Test
    void aCorpusThatCannotBeSearchedIsRefused() {
        assertThatThrownBy(() -> overlaps(Evals.draft(ECHO, HELD), new CheckOptions().corpus(folder.resolve("gone"))))
                .hasMessageContaining("no such file");
        assertThatThrownBy(() -> overlaps(Evals.draft(ECHO, HELD), new CheckOptions().corpus(folder)))
                .hasMessageContaining("empty");
    }

    private static List<String> overlaps(Eval.Builder eval, CheckOptions options) {
        return Trialgate.builder().build().check(eval.build(), options).findings().stream()
                .filter(finding -> finding.check() == Check.HOLDOUT_OVERLAP)
                .map(finding -> finding.subject() + " " + finding.detail())
                .toList();
    }
}
