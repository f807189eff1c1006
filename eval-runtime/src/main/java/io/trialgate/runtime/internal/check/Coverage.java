package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.health.FigureTable;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts cases by suite, tag, origin, owner and criticality. */
final class Coverage implements Inspection {
    private static final String NONE = "(none)";
    private static final int MAX_COUNTED = 10_000;
    private static final int MAX_ROWS = 50;

    /** An origin often ends in the id of one trace or run, which would make a row for each case. */
    private static final Pattern TRAILING_ID =
            Pattern.compile("(?<=[^\\s:#/])[\\s:#/]++(?:[0-9a-f]{16}|\\d{8}-\\d{6}-).*");

    private final CheckContext context;
    private final Facet suites = new Facet("suite");
    private final Facet tags = new Facet("tag");
    private final Facet origins = new Facet("origin");
    private final Facet owners = new Facet("owner");
    private final Facet criticality = new Facet("criticality");
    private long cases;

    Coverage(CheckContext context) {
        this.context = context;
    }

    @Override
    public void inspect(InspectedCase inspected) {
        Case testCase = inspected.testCase();
        String origin = label(inspected, testCase.governance().origin());
        String source = origin.equals(NONE) ? NONE : TRAILING_ID.matcher(origin).replaceFirst("");
        synchronized (this) {
            cases++;
            suites.add(inspected.suite().name());
            (testCase.tags().isEmpty() ? List.of(NONE) : testCase.tags()).forEach(tags::add);
            origins.add(source);
            owners.add(label(inspected, testCase.governance().owner()));
            criticality.add(
                    testCase.critical() || inspected.suite().kind() == SuiteKind.CRITICAL
                            ? "critical"
                            : "not critical");
        }
    }

    @Override
    public synchronized void finish() {
        Stream.of(suites, criticality, tags, origins, owners).map(Facet::table).forEach(context::measured);
    }

    private static String label(InspectedCase inspected, @Nullable String written) {
        return written == null ? NONE : inspected.isWithheld() ? "(withheld)" : written;
    }

    private final class Facet {
        private final String name;
        private final NavigableMap<String, Long> counts = new TreeMap<>();
        private long total;

        Facet(String name) {
            this.name = name;
        }

        /** Past the limit, only the labels that sort first are kept, so that their counts are exact in any order of cases. */
        void add(String label) {
            total++;
            counts.merge(label, 1L, Long::sum);
            if (counts.size() > MAX_COUNTED) {
                counts.pollLastEntry();
            }
        }

        FigureTable table() {
            List<Map.Entry<String, Long>> largest = counts.entrySet().stream()
                    .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                    .limit(MAX_ROWS)
                    .toList();
            List<List<Value>> rows = new ArrayList<>();
            largest.forEach(entry -> rows.add(row(context.excerpt(entry.getKey()), entry.getValue())));
            long others =
                    total - largest.stream().mapToLong(Map.Entry::getValue).sum();
            if (others > 0) {
                rows.add(row("(others)", others));
            }
            return new FigureTable("coverage_by_" + name, List.of(name, "cases", "share"), rows);
        }

        private List<Value> row(String label, long count) {
            return List.of(Value.of(label), Value.of(count), Value.of((double) count / cases));
        }
    }
}
