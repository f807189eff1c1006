package io.trialgate.grader.deterministic;

import io.trialgate.domain.CasePart;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import io.trialgate.support.text.BoundedPattern;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every source that the text cites was retrieved, or else given as context. */
final class CitationsGrader implements BuiltInGrader {
    private static final Pointer RETRIEVED = Pointer.parse("/retrieved");
    private static final Pointer CONTEXT = Pointer.parse("/context");

    private final @Nullable BoundedPattern pattern;
    private final boolean allowNone;

    CitationsGrader(Options options) {
        pattern = options.parsed("pattern", BoundedPattern::compile).orElse(null);
        allowNone = options.flag("allow_none", false);
    }

    @Override
    public Set<CasePart> reads() {
        return Set.of(CasePart.CONTEXT);
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        Value retrieved = trial.at(RETRIEVED);
        Value sources = retrieved.isAbsent() ? trial.at(CONTEXT) : retrieved;
        if (sources.isAbsent() || (sources.isText() && sources.text().isBlank())) {
            throw Failure.grader("there are no sources at /retrieved or /context to check citations against");
        }
        SourceNames known = new SourceNames(sources, trial);
        Value actual = trial.actual();
        Set<String> cited = cited(marks(actual, sources), known);
        if (cited.isEmpty()) {
            if (allowNone) {
                return Grade.pass();
            }
            throw Failure.unreadable("expected a citation, found none in " + Reasons.show(actual));
        }
        List<String> unknown = cited.stream().filter(name -> !known.has(name)).toList();
        if (unknown.isEmpty()) {
            return Grade.pass();
        }
        return Grade.fail(
                new Ratio(cited.size() - unknown.size(), cited.size()).value(),
                "expected citations of "
                        + (known.names().isEmpty() ? "no source" : Reasons.some(known.names(), Words::quote))
                        + ", found " + Reasons.some(unknown, Words::quote));
    }

    private Set<String> cited(List<String> marks, SourceNames known) {
        CitedNames names = new CitedNames(known);
        Set<String> cited = new LinkedHashSet<>();
        for (String mark : new LinkedHashSet<>(marks)) {
            cited.addAll(names.in(mark));
        }
        return cited;
    }

    private List<String> marks(Value actual, Value sources) throws Failure {
        if (actual.isList()) {
            return actual.items().stream().map(Value::text).toList();
        }
        return pattern == null ? CitationMarks.in(actual.text(), sources) : pattern.groups(actual.text());
    }
}
