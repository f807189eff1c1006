package io.trialgate.grader.deterministic;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.BoundedPattern;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Every source that the text cites was retrieved, or else given as context. */
final class CitationsGrader implements Grader {
    private static final Pointer RETRIEVED = Pointer.parse("/retrieved");
    private static final Pointer CONTEXT = Pointer.parse("/context");
    /** Code, which is skipped; a Markdown link's address; or what stands in brackets. */
    private static final BoundedPattern USUAL = BoundedPattern.compile("(?s)```.*?```|`[^`\\n]{1,200}+`"
                    + "|\\[[^\\[\\]\\n]{0,2000}+\\]\\(((?:[^()\\s]|\\([^()\\s]{0,200}+\\)){1,2000}+)\\)"
                    + "|[\\[【]\\^?([^\\[\\]【】\\n]{1,2000}+)[\\]】]")
            .openingWith("`", "[", "【");

    private static final Splitter SEVERAL =
            Splitter.on(CharMatcher.anyOf(",;")).trimResults().omitEmptyStrings();

    private final BoundedPattern pattern;
    private final boolean allowNone;

    CitationsGrader(Options options) {
        pattern = options.parsed("pattern", BoundedPattern::compile).orElse(USUAL);
        allowNone = options.flag("allow_none", false);
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        Value retrieved = trial.at(RETRIEVED);
        Value sources = retrieved.isAbsent() ? trial.at(CONTEXT) : retrieved;
        if (sources.isAbsent() || (sources.isText() && sources.text().isBlank())) {
            throw Failure.grader("there are no sources at /retrieved or /context to check citations against");
        }
        Set<String> known = SourceNames.of(sources, trial);
        Value actual = trial.actual();
        Set<String> cited = cited(actual, known);
        if (cited.isEmpty()) {
            if (allowNone) {
                return Grade.pass();
            }
            throw Failure.unreadable("expected a citation, found none in " + Reasons.show(actual));
        }
        if (known.containsAll(cited)) {
            return Grade.pass();
        }
        Set<String> unknown = Sets.difference(cited, known);
        return Grade.fail(
                new Ratio(cited.size() - unknown.size(), cited.size()).value(),
                "expected citations of " + (known.isEmpty() ? "no source" : Reasons.some(known, Words::quote))
                        + ", found " + Reasons.some(unknown, Words::quote));
    }

    private Set<String> cited(Value actual, Set<String> known) throws Failure {
        List<String> marks =
                actual.isList() ? actual.items().stream().map(Value::text).toList() : pattern.groups(actual.text());
        Set<String> cited = new LinkedHashSet<>();
        for (String mark : marks) {
            String name = SourceNames.comparable(mark);
            cited.addAll(known.contains(name) ? List.of(name) : SEVERAL.splitToList(name));
        }
        return cited;
    }
}
