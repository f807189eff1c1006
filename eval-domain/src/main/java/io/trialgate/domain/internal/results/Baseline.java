package io.trialgate.domain.internal.results;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.trialgate.domain.value.Words;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The per-case scores of an earlier run, to compare a candidate with. Immutable. */
public final class Baseline {
    record Suite(String graders, PackedCases cases) {}

    final SortedMap<String, Suite> suites;

    private Baseline(SortedMap<String, Suite> suites) {
        this.suites = suites;
    }

    /** The digest of each suite's own graders, by the suite's name. */
    public SortedMap<String, String> graders() {
        return Collections.unmodifiableSortedMap(Maps.transformValues(suites, Suite::graders));
    }

    /** A suite's cases in the order of their ids, each unpacked when it is reached. */
    public List<CaseScore> cases(String suite) {
        return requireNonNull(suites.get(suite)).cases().sorted();
    }

    /** Null if it has no such case. */
    public @Nullable CaseScore find(String suite, String id) {
        Suite found = suites.get(suite);
        return found == null ? null : found.cases().find(id);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Builds a baseline. A repeated suite or case, or a case before its suite, is an illegal argument. */
    public static final class Builder {
        private SortedMap<String, Suite> suites = new TreeMap<>();

        private Builder() {}

        /** Declares a suite, with the digest of its own graders. */
        public Builder suite(String name, String gradersDigest) {
            checkArgument(!suites.containsKey(name), "suite '%s' is there twice", name);
            suites.put(name, new Suite(gradersDigest, new PackedCases()));
            return this;
        }

        public Builder add(String suite, CaseScore score) {
            Suite declared = suites.get(suite);
            if (declared == null) {
                throw new IllegalArgumentException(Words.unknown("suite", suite, suites.keySet()));
            }
            declared.cases().add(score);
            return this;
        }

        /** Returns the baseline and leaves the builder empty. */
        public Baseline build() {
            Baseline built = new Baseline(suites);
            suites = new TreeMap<>();
            return built;
        }
    }
}
