package io.trialgate.cli;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.TraceImport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which traces become cases, and how. */
final class TraceOptions {
    @Option(names = "--since", paramLabel = "WHEN", description = "From this UTC date or ISO instant on.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "WHEN", description = "Before this UTC date or ISO instant.")
    @Nullable
    String until;

    @Option(names = "--service", paramLabel = "NAME", description = "Through this service. Repeatable.")
    List<String> services = new ArrayList<>();

    @Option(names = "--model", paramLabel = "NAME", description = "With a call of this model. Repeatable.")
    List<String> models = new ArrayList<>();

    @Option(names = "--attribute", paramLabel = "KEY=VALUE", description = "With this attribute. Repeatable.")
    List<String> attributes = new ArrayList<>();

    @Option(names = "--trace", paramLabel = "ID", description = "This trace. Repeatable.")
    List<String> traces = new ArrayList<>();

    @Option(names = "--errors-only", description = "With a span that failed.")
    boolean errorsOnly;

    @Option(names = "--sample", paramLabel = "N", description = "At most N cases, drawn at random.")
    long sample = Long.MAX_VALUE;

    @Option(names = "--seed", paramLabel = "N", description = "Decides the draw. Default: 0")
    long seed;

    @Option(names = "--keep-duplicates", description = "Keep traces whose inputs are the same.")
    boolean keepDuplicates;

    @Option(names = "--with-output", description = "Keep the production reply as 'output', never as the answer key.")
    boolean withOutput;

    @Option(
            names = "--redact",
            paramLabel = "PATTERN",
            description = "Also redact this regular expression. Repeatable.")
    List<String> patterns = new ArrayList<>();

    @Option(names = "--with-tools", description = "Keep the tool calls and results, for the replay environment.")
    boolean withTools;

    @Option(names = "--no-redaction", description = "Turn the built-in patterns off.")
    boolean noRedaction;

    @Option(names = "--format", paramLabel = "TYPE", description = "A plug-in's trace reader. Default: otlp")
    @Nullable
    String format;

    TraceImport applyTo(TraceImport wanted) {
        Optional.ofNullable(format).ifPresent(wanted::format);
        Optional.ofNullable(since).map(text -> Times.parse("--since", text)).ifPresent(wanted::since);
        Optional.ofNullable(until).map(text -> Times.parse("--until", text)).ifPresent(wanted::until);
        services.forEach(wanted::service);
        models.forEach(wanted::model);
        traces.forEach(wanted::trace);
        patterns.forEach(wanted::redact);
        for (String pair : attributes) {
            int sign = pair.indexOf('=');
            if (sign < 1) {
                throw new InvalidInputException("--attribute takes KEY=VALUE, not " + Words.quote(pair));
            }
            wanted.attribute(pair.substring(0, sign), pair.substring(sign + 1));
        }
        if (errorsOnly) {
            wanted.errorsOnly();
        }
        if (keepDuplicates) {
            wanted.keepDuplicates();
        }
        if (withOutput) {
            wanted.withOutput();
        }
        if (withTools) {
            wanted.withTools();
        }
        if (noRedaction) {
            wanted.withoutRedaction();
        }
        return wanted.sample(sample, seed);
    }
}
