package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.domain.Case;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.KeptCases;
import io.trialgate.runtime.Run;
import io.trialgate.support.io.OutputFile;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Option;

/** The part of {@code export} that writes a run's cases. */
final class CaseExport {
    @Option(
            names = "--cases",
            required = true,
            paramLabel = "DIR",
            description = "Write its cases instead, a JSONL file for each suite.")
    Path folder = Path.of("");

    @Option(names = "--suite", paramLabel = "NAME", description = "Only this suite's cases. Repeatable.")
    List<String> suites = new ArrayList<>();

    @Option(names = "--holdout", description = "Holdout suites too.")
    boolean holdout;

    @Option(names = "--restricted", description = "Restricted cases too.")
    boolean restricted;

    void write(Run run, Terminal terminal, boolean json) {
        Value dataset = run.manifest().dataset().get("suites");
        Map<String, Iterable<Case>> chosen = choose(run);
        for (String suite : dataset.fields().keySet()) {
            if (suites.isEmpty() && !chosen.containsKey(suite)) {
                boolean leftOut =
                        run.leftOut().stream().anyMatch(plan -> plan.name().equals(suite));
                terminal.warning("suite '" + suite + "' is not written: "
                        + (leftOut ? "this run left it out" : "a holdout needs --holdout"));
            }
        }
        Value.Builder written = Value.object();
        chosen.forEach((suite, cases) -> {
            AtomicLong count = new AtomicLong();
            OutputFile.write(fileOf(suite), out -> count.set(KeptCases.write(cases, out, folder)));
            long withheld = dataset.get(suite).at("/cases/count").number().longValue() - count.get();
            written.put(
                    suite,
                    Value.object()
                            .put("file", fileOf(suite).toString())
                            .put("cases", count.get())
                            .put("withheld", withheld)
                            .build());
            if (!json) {
                terminal.line("Wrote " + fileOf(suite) + ": " + Words.count(count.get(), "case"));
            }
            if (withheld > 0) {
                terminal.warning(fileOf(suite) + " lacks " + Words.count(withheld, "restricted case")
                        + ", so it is not the whole suite; --restricted writes all");
            }
        });
        if (json) {
            terminal.json(Value.object()
                    .put("run", run.id())
                    .put("suites", written.build())
                    .build());
        }
    }

    /** Every refusal comes before the first file is written. */
    private Map<String, Iterable<Case>> choose(Run run) {
        KeptCases kept = holdout ? run.cases().withHoldoutText() : run.cases();
        kept = restricted ? kept.withRestrictedText() : kept;
        Map<String, Iterable<Case>> chosen = new LinkedHashMap<>();
        for (String suite : suites.isEmpty() ? kept.suites() : suites) {
            chosen.put(suite, kept.of(suite));
            if (Files.exists(fileOf(suite))) {
                throw new InvalidInputException(
                        fileOf(suite) + " exists, and may hold newer cases; choose another folder");
            }
        }
        if (chosen.isEmpty()) {
            throw new InvalidInputException(
                    "run " + run.id() + " took no suite whole, other than holdouts, which need --holdout");
        }
        return chosen;
    }

    /** A suite's name may hold anything, a slash too. */
    private Path fileOf(String suite) {
        return folder.resolve(URLEncoder.encode(suite, UTF_8).replace("*", "%2A") + ".jsonl");
    }
}
