package io.trialgate.runtime.internal.load;

import com.google.common.collect.Iterators;
import io.trialgate.domain.Case;
import io.trialgate.domain.value.Location;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.Problems;
import java.util.Iterator;
import java.util.List;

/** Cases that come from Java. */
public final class JavaCases {
    /** Stands for a source whose problem is already reported. */
    static final CaseSource REFUSED = of(List.of());

    private static final int BATCH = 500;

    private JavaCases() {}

    /** A source that iterates once for each run, so the cases need never be in memory together. */
    public static CaseSource of(Iterable<Case> cases) {
        return new CaseSource() {
            @Override
            public Cursor open(Problems problems) {
                Iterator<List<Case>> batches = Iterators.partition(cases.iterator(), BATCH);
                return () -> batches.hasNext() ? batch(batches.next()) : null;
            }

            @Override
            public boolean isTrusted() {
                return true;
            }
        };
    }

    private static CaseSource.Batch batch(List<Case> cases) {
        return () -> cases.stream()
                .map(each -> new CaseSource.Entry(each, Location.NONE, List.of()))
                .toList();
    }
}
