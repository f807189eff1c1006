package io.trialgate.runtime;

import io.trialgate.domain.Case;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Grader;
import io.trialgate.ports.Provider;
import io.trialgate.runtime.internal.load.JavaObjectProviders;
import io.trialgate.specs.JavaGraderSpec;
import io.trialgate.specs.ProvenanceSpec;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A set of cases of one kind, and how they are graded. Immutable: each method returns a changed copy. */
public final class Suite {
    private final Spec spec;
    private final List<Provider<?>> embedded;

    private Suite(Spec spec, List<Provider<?>> embedded) {
        this.spec = spec;
        this.embedded = embedded;
    }

    /** A suite of any kind, with no cases or graders yet. */
    public static Suite of(SuiteKind kind, String name) {
        return new Suite(
                Spec.of(
                        Value.object()
                                .put("name", name)
                                .put("kind", Words.of(kind))
                                .build(),
                        Location.NONE),
                List.of());
    }

    /** Accepted behaviour. Unless a rule says otherwise, every trial must pass. */
    public static Suite regression(String name) {
        return of(SuiteKind.REGRESSION, name);
    }

    /** What the target cannot do yet. With no rule, it only reports. */
    public static Suite capability(String name) {
        return of(SuiteKind.CAPABILITY, name);
    }

    /** Safety and permissions. One failing trial fails the gate. */
    public static Suite critical(String name) {
        return of(SuiteKind.CRITICAL, name);
    }

    /** The cases, which are iterated once for each run, and several times for a check. */
    public Suite cases(Iterable<Case> cases) {
        JavaObjectProviders.OfCases source =
                new JavaObjectProviders.OfCases(spec.get("name").text(), cases);
        return with("cases", Spec.type(source.type())).embedding(source);
    }

    /** These cases, in place of any given before. */
    public Suite cases(Case... cases) {
        return cases(List.of(cases));
    }

    /** The cases in a JSONL, JSON, CSV, TSV, Excel or YAML file. This needs eval-adapters-file. */
    public Suite cases(Path file) {
        return with("cases", file.toString());
    }

    /** The cases in such a file on the class path, as in {@code evals/faq.jsonl}. Attachments are found beside it. */
    public Suite casesFromResource(String name) {
        return with("cases", "classpath:" + name);
    }

    /** Says which column, or JSON Pointer, of the file holds a field of each case. */
    public Suite map(String field, String source) {
        return with("map", spec.get("map").with(field, source));
    }

    /** Says which columns of the file together make a field of each case. */
    public Suite map(String field, List<String> columns) {
        return with("map", spec.get("map").with(field, columns));
    }

    /** The encoding of the file of cases. By default, UTF-8. */
    public Suite encoding(Charset charset) {
        return with("encoding", charset.name());
    }

    /** How often each case is tried. By default, once. */
    public Suite trials(int trials) {
        return with("trials", trials);
    }

    /** The time limit of each trial. By default, ten minutes. */
    public Suite timeout(Duration timeout) {
        return with("timeout", timeout.toMillis() + "ms");
    }

    /** Adds an installed type of grader, such as {@code Graders.contains()}. */
    public Suite grader(Spec grader) {
        return with("graders", spec.get("graders").plus(grader));
    }

    /**
     * Adds a grader of your own.
     *
     * @param version stands for its code in the manifest, so change it whenever the grader could judge differently
     */
    public Suite grader(String name, String version, Grader grader) {
        return grader(name, version, grader, options -> options);
    }

    /** Adds a grader of your own with options, as in {@code options -> options.optional()}. */
    public Suite grader(String name, String version, Grader grader, UnaryOperator<JavaGraderSpec> options) {
        JavaObjectProviders.OfGrader provider = new JavaObjectProviders.OfGrader(name, version, grader);
        return grader(options.apply(new JavaGraderSpec(Spec.type(provider.type())).named(name)))
                .embedding(provider);
    }

    /** What the target may do in this suite. A case can only narrow it. */
    public Suite permissions(Permissions permissions) {
        Suite limited = this;
        for (Map.Entry<String, Value> key : permissions.toValue().fields().entrySet()) {
            limited = limited.with(key.getKey(), key.getValue());
        }
        return limited;
    }

    /** Lives with this kind of finding, in the suite and in all its cases. A check then lists it without failing. */
    public Suite accept(Check check, String reason) {
        return with(AcceptedFindings.KEY, spec.get(AcceptedFindings.KEY).with(Words.of(check), reason));
    }

    /** Once a stage has failed, later ones run only their critical cases. By default, 1. */
    public Suite stage(int stage) {
        return with("stage", stage);
    }

    /** Stores no text of its cases or outputs. */
    public Suite keepingOnlyGrades() {
        return with("keep", "grades");
    }

    /** For a holdout: a random text that is kept with its cases. A trial that comes across it is a violation. */
    public Suite canary(String text) {
        return with("canary", text);
    }

    /** Your own label for this set of cases. */
    public Suite version(String version) {
        return with("version", version);
    }

    /** Any word but {@code public} or {@code internal} keeps the cases' text out of reports. */
    public Suite sensitivity(String word) {
        return with("sensitivity", word);
    }

    /** Where the cases came from, and how they may be used, as in {@code facts -> facts.source("tickets")}. */
    public Suite provenance(UnaryOperator<ProvenanceSpec> facts) {
        return with("provenance", facts.apply(new ProvenanceSpec(spec.get("provenance"))));
    }

    /** Reads the provenance from a JSON file, as importing traces writes it. {@link #provenance} goes over it. */
    public Suite provenanceFile(String path) {
        return with("provenance_file", path);
    }

    /** Sets any key by its name in an eval file. */
    public Suite with(String key, Object value) {
        return new Suite(spec.with(key, value), embedded);
    }

    Spec spec() {
        return spec;
    }

    List<Provider<?>> embedded() {
        return embedded;
    }

    private Suite embedding(Provider<?> provider) {
        return new Suite(
                spec,
                Stream.concat(
                                embedded.stream().filter(each -> !each.type().equals(provider.type())),
                                Stream.of(provider))
                        .toList());
    }
}
