package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.health.FigureTable;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts cases by suite, tag, origin, owner and criticality. */
final class Coverage implements Inspection {
    private static final String NONE = "(none)";
    private static final int MOST_COUNTED = 10_000;
    private static final int MOST_ROWS = 50;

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
        private final Map<String, long[]> counts = new HashMap<>();
        private final NavigableSet<String> labels = new TreeSet<>();
        private long total;

        Facet(String name) {
            this.name = name;
        }

        /** Past the limit it keeps the labels that sort first, whose counts are then exact in any order of cases. */
        void add(String label) {
            total++;
            long[] count = counts.get(label);
            if (count != null) {
                count[0]++;
                return;
            }
            counts.put(label, new long[] {1});
            labels.add(label);
            if (labels.size() > MOST_COUNTED) {
                counts.remove(labels.pollLast());
            }
        }

        FigureTable table() {
            List<Map.Entry<String, long[]>> largest = counts.entrySet().stream()
                    .sorted(Comparator.<Map.Entry<String, long[]>>comparingLong(entry -> -entry.getValue()[0])
                            .thenComparing(Map.Entry::getKey))
                    .limit(MOST_ROWS)
                    .toList();
            List<List<Value>> rows = new ArrayList<>();
            largest.forEach(entry -> rows.add(row(context.excerpt(entry.getKey()), entry.getValue()[0])));
            long others = total
                    - largest.stream().mapToLong(entry -> entry.getValue()[0]).sum();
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
