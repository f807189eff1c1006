package io.trialgate.domain;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.privacy.SecretMask;
import io.trialgate.domain.privacy.Secrets;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One test: a task with its answer key, its own graders and its governance record. Values not given are missing.
 *
 * @param critical whether one failing trial fails the gate
 * @param graders added to the suite's
 * @param reference an output that should pass
 * @param bad outputs that must fail
 */
public record Case(
        String id,
        Task task,
        Value expected,
        Value context,
        Value metadata,
        List<String> tags,
        boolean critical,
        List<Spec> graders,
        Value reference,
        List<Value> bad,
        Governance governance,
        CaseSetup setup) {
    private static final int DERIVED_ID_LENGTH = 14;

    public Case {
        checkArgument(!id.isBlank(), "a case needs an id");
        // Sorted, so that the order of tags changes no digest.
        tags = List.copyOf(tags.size() > 1 ? new TreeSet<>(tags) : tags);
        graders = List.copyOf(graders);
        bad = List.copyOf(bad);
    }

    /** A case whose id comes from its input. Both are anything that {@link Value#from} takes. */
    public static Case of(Object input, Object expected) {
        return builder().input(input).expected(expected).build();
    }

    public static Case of(String id, Object input, Object expected) {
        return builder().id(id).input(input).expected(expected).build();
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The id of a case that was given none. It depends on the input alone, so reordering cases changes no id. */
    public static String idFor(Value input) {
        return Fingerprint.of(input).toString().substring(0, DERIVED_ID_LENGTH);
    }

    /** Whether an id has the form of those that {@link #idFor} gives. */
    public static boolean looksDerived(String id) {
        return id.length() == DERIVED_ID_LENGTH && id.chars().allMatch(HexFormat::isHexDigit);
    }

    /** The case as it may be shown beside a trial that leaked a credential, which the case itself may have told the target. */
    Case withoutCredentials() {
        SecretMask mask = new SecretMask(SecretMask.PIECE_OF_EVIDENCE);
        Stream.concat(Stream.of(task.input(), expected, context, metadata, reference, setup.fixture()), bad.stream())
                .flatMap(SecretMask::textsOf)
                .forEach(text -> mask.add(
                        text,
                        Secrets.findSure(text).stream()
                                .filter(match -> match.kind().isCredential())
                                .toList()));
        return new Case(
                id,
                new Task(mask.apply(task.input())),
                mask.apply(expected),
                mask.apply(context),
                mask.apply(metadata),
                tags,
                critical,
                graders,
                mask.apply(reference),
                bad.stream().map(mask::apply).toList(),
                governance,
                new CaseSetup(mask.apply(setup.fixture()), setup.permissions(), setup.faults()));
    }

    /** Builds a case. Free-form fields take anything that {@link Value#from} takes. */
    public static final class Builder {
        private @Nullable String id;
        private Value input = Value.MISSING;
        private Value expected = Value.MISSING;
        private Value context = Value.MISSING;
        private Value metadata = Value.MISSING;
        private List<String> tags = List.of();
        private boolean critical;
        private final List<Spec> graders = new ArrayList<>();
        private Value reference = Value.MISSING;
        private final List<Value> bad = new ArrayList<>();
        private Governance governance = Governance.NONE;

        private AcceptedFindings accepted = AcceptedFindings.NONE;
        private CaseSetup setup = CaseSetup.NONE;

        private Builder() {}

        /** By default, {@link #idFor} the input. */
        public Builder id(String id) {
            this.id = id;
            return this;
        }

        public Builder input(Object input) {
            this.input = Value.from(input);
            return this;
        }

        public Builder expected(Object expected) {
            this.expected = Value.from(expected);
            return this;
        }

        public Builder context(Object context) {
            this.context = Value.from(context);
            return this;
        }

        public Builder metadata(Object metadata) {
            this.metadata = Value.from(metadata);
            return this;
        }

        public Builder tags(String... tags) {
            this.tags = List.of(tags);
            return this;
        }

        public Builder critical() {
            this.critical = true;
            return this;
        }

        public Builder grader(Spec grader) {
            graders.add(grader);
            return this;
        }

        public Builder reference(Object output) {
            this.reference = Value.from(output);
            return this;
        }

        public Builder bad(Object output) {
            bad.add(Value.from(output));
            return this;
        }

        public Builder governance(Governance governance) {
            this.governance = governance;
            return this;
        }

        /** Accepts this kind of finding, which a check then lists without failing. */
        public Builder accept(Check check, String reason) {
            accepted = accepted.and(new AcceptedFindings(Map.of(check, reason)));
            return this;
        }

        /** Sets the case's own fixture, permissions and injected faults. */
        public Builder setup(CaseSetup setup) {
            this.setup = setup;
            return this;
        }

        public Case build() {
            return new Case(
                    id != null ? id : idFor(input),
                    new Task(input),
                    expected,
                    context,
                    metadata,
                    tags,
                    critical,
                    graders,
                    reference,
                    bad,
                    governance.accepting(accepted),
                    setup);
        }
    }
}
