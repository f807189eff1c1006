package io.trialgate.cli;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.ImportedEval;
import io.trialgate.runtime.ImportedTraces;
import io.trialgate.runtime.TraceImport;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.io.OutputFile;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Make cases of production traces, or an eval of a promptfoo configuration.")
final class ImportCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "traces|promptfoo", description = "What to import.")
    String what = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "FILE",
            description = "Traces as OTLP JSON or JSONL, or one promptfoo configuration.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description =
                    "For traces, the JSONL file of cases, with their provenance beside it. For promptfoo, a folder.")
    Path output = Path.of("");

    @Option(names = "--force", description = "Replace the files of cases and provenance if they exist.")
    boolean force;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    TraceOptions traceOptions = new TraceOptions();

    @Override
    boolean needsStore() {
        return false;
    }

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        return switch (what) {
            case "traces" -> importTraces(trialgate, terminal);
            case "promptfoo" -> importPromptfoo(trialgate, terminal);
            default ->
                throw new InvalidInputException(
                        "say what to import: trialgate import traces FILE -o OUT, or trialgate import promptfoo CONFIG -o DIR");
        };
    }

    private int importPromptfoo(Trialgate trialgate, Terminal terminal) {
        if (files.size() > 1) {
            throw new InvalidInputException("one promptfoo configuration is imported at a time");
        }
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
            if (!List.of("--output", "--json", "--store", "--plugins").contains(option.longestName())) {
                throw new InvalidInputException(option.longestName() + " is only for importing traces");
            }
        }
        ImportedEval imported = trialgate.importPromptfoo(files.get(0), output);
        if (json) {
            terminal.json(imported.toValue());
        } else {
            ImportedEvalPrinter.print(imported, terminal, this);
        }
        return imported.isWhole() ? Exit.DONE : Exit.NO;
    }

    private int importTraces(Trialgate trialgate, Terminal terminal) {
        String name = String.valueOf(output.getFileName());
        if (name.matches("(?i).*\\.(csv|tsv|ya?ml)") || Files.isDirectory(output)) {
            throw new InvalidInputException("the cases are written as JSONL; give -o a name such as cases.jsonl");
        }
        Path provenance = output.resolveSibling(name.replaceFirst("(?i)\\.(jsonl?|ndjson)$", "") + ".provenance.json");
        requireFree(output);
        requireFree(provenance);
        TraceImport wanted = traceOptions.applyTo(TraceImport.of(files.toArray(Path[]::new)));
        AtomicReference<ImportedTraces> done = new AtomicReference<>();
        OutputFile.write(output, out -> {
            ImportedTraces imported = trialgate.importTraces(wanted, row -> append(out, row));
            OutputFile.write(provenance, beside -> beside.write(lineByLine(imported.provenance())));
            done.set(imported);
        });
        print(terminal, Objects.requireNonNull(done.get()), provenance);
        return Exit.DONE;
    }

    private void requireFree(Path file) {
        if (!force && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new InvalidInputException(file + " exists already; give -o another name, or --force to replace it");
        }
        try {
            for (Path traces : files) {
                if (Files.exists(file) && Files.exists(traces) && Files.isSameFile(file, traces)) {
                    throw new InvalidInputException(file + " holds the traces themselves; give -o another name");
                }
            }
        } catch (IOException e) {
            throw OutputFile.failure(file, e);
        }
    }

    private void append(Writer out, Value row) {
        try {
            out.write(Json.write(row) + "\n");
        } catch (IOException e) {
            throw OutputFile.failure(output, e);
        }
    }

    private static String lineByLine(Value object) {
        return object.fields().entrySet().stream()
                .map(field -> "  " + Value.of(field.getKey()) + ": " + field.getValue())
                .collect(joining(",\n", "{\n", "\n}\n"));
    }

    private void print(Terminal terminal, ImportedTraces imported, Path provenance) {
        if (traceOptions.noRedaction) {
            terminal.warning("the built-in redaction is off, so " + output + " may hold secrets and personal data");
        }
        if (json) {
            terminal.json(imported.toValue().toBuilder()
                    .put("file", output.toString())
                    .put("provenance_file", provenance.toString())
                    .build());
            return;
        }
        terminal.line("Wrote " + Words.count(imported.cases(), "case") + " from "
                + Words.count(imported.traces(), "trace") + " to " + output);
        imported.omissions().forEach(phrase -> terminal.line("Left out " + phrase));
        String redacted = imported.redacted().entrySet().stream()
                .map(kind -> kind.getKey() + " " + Words.number(kind.getValue()))
                .collect(joining(", "));
        terminal.line("Redacted: " + (redacted.isEmpty() ? "nothing" : redacted)
                + ". Patterns miss names and street addresses, so read the cases.");
        if (traceOptions.withTools) {
            printToolCalls(terminal, imported.toolCalls());
        }
        terminal.line("Next: give each case an answer key or a rubric, and add to the eval's suites:");
        terminal.line("  - name: production");
        terminal.line("    kind: representative");
        terminal.line("    cases: " + Value.of(output.toString()));
        terminal.line("    provenance_file: " + Value.of(provenance.toString()));
        List<String> tools = imported.toolCalls().tools();
        if (!tools.isEmpty()) {
            terminal.line(
                    "To replay the tool results, add this to the eval. Give each tool the description and parameters that");
            terminal.line("your build uses, and 'effect: read' if it changes nothing:");
            terminal.line("  environment: {type: replay}");
            terminal.line("  tools:");
            tools.forEach(tool -> terminal.line("    - {name: " + Value.of(tool) + ", effect: write}"));
        }
    }

    private static void printToolCalls(Terminal terminal, ImportedTraces.ToolCalls calls) {
        terminal.line("Kept " + Words.count(calls.kept(), "tool call")
                + (calls.kept() + calls.leftOut() == 0 ? ", as the traces show none" : ""));
        if (calls.withoutResult() > 0) {
            terminal.line(
                    "  " + Words.number(calls.withoutResult())
                            + " with a result that is hidden, cut short or not recorded; a trial that makes such a call is unresolved");
        }
        if (calls.withPlaceholders() > 0) {
            terminal.line(
                    "  " + Words.number(calls.withPlaceholders())
                            + " with redacted arguments, which match only if the build passes on the placeholder that it was given");
        }
        if (calls.leftOut() > 0) {
            terminal.line(
                    "Left out " + Words.count(calls.leftOut(), "tool call")
                            + " with no readable arguments, or a name that no tool can have; a trial that makes such a call is unresolved");
        }
    }
}
