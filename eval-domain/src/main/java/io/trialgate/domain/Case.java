package io.trialgate.domain;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.message.Attachment;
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
 * @param task with scripted turns, that of the first
 * @param expected with scripted turns, by default the key of the last
 * @param critical whether one failing trial fails the gate
 * @param graders added to the suite's
 * @param reference an output that should pass
 * @param bad outputs that must fail
 * @param cluster the name that it shares with its relatives; null if only its copies are related to it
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
        CaseSetup setup,
        Script script,
        @Nullable String cluster) {
    private static final int DERIVED_ID_LENGTH = 14;

    public Case {
        checkArgument(!id.isBlank(), "a case needs an id");
        cluster = cluster == null || cluster.isBlank() ? null : cluster.strip();
        // Sorted, so that the order of tags changes no digest.
        tags = List.copyOf(tags.size() > 1 ? new TreeSet<>(tags) : tags);
        graders = List.copyOf(graders);
        bad = List.copyOf(bad);
        if (!script.turns().isEmpty()) {
            Value first = script.turns().get(0).input();
            checkArgument(
                    task.input().isAbsent() || task.input().equals(first),
                    "'turns' stands in place of 'input'; make the input the first turn");
            task = task.withInput(first);
            Turn last = script.turns().get(script.turns().size() - 1);
            if (script.userInstructions() == null && !last.expected().isMissing()) {
                checkArgument(
                        expected.isAbsent()
                                || expected.equals(last.expected())
                                || !last.graders().isEmpty(),
                        "the last turn has an 'expected' that is not the case's, and no 'graders', so nothing would check it");
                expected = expected.isAbsent() ? last.expected() : expected;
            }
        }
    }

    /** A case whose id comes from its input. Both are anything that {@link Value#from} takes. */
    public static Case of(Object input, Object expected) {
        return builder().input(input).expected(expected).build();
    }

    /** A case with an id of your own, which stays the same when its input is reworded. */
    public static Case of(String id, Object input, Object expected) {
        return builder().id(id).input(input).expected(expected).build();
    }

    /** Starts a case that needs more than an input and an answer key. */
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

    /** What tells this case from others: its input, with any attachments and all else that decides what the user says. */
    public Value question() {
        return script.question(task);
    }

    /** What the target is given before any simulated user speaks, one turn at a time. */
    public List<Task> scriptedTasks() {
        if (!script.turns().isEmpty()) {
            return Stream.concat(
                            Stream.of(task), script.turns().stream().skip(1).map(turn -> new Task(turn.input())))
                    .toList();
        }
        return task.input().isAbsent() && script.userInstructions() != null ? List.of() : List.of(task);
    }

    /** The task that a simulated user's message makes. An input with a field named {@code input} keeps its other fields. */
    public Task simulatedTask(String message) {
        Value last = script.turns().isEmpty()
                ? task.input()
                : script.turns().get(script.turns().size() - 1).input();
        return new Task(
                last.get("input").isText()
                        ? last.toBuilder().put("input", message).build()
                        : Value.of(message));
    }

    /** Its own graders, and then those of its turns. */
    public List<Spec> allGraders() {
        return script.turns().isEmpty()
                ? graders
                : Stream.concat(graders.stream(), script.graders().stream().map(Script.TurnGrader::spec))
                        .toList();
    }

    /** The case as the graders of one turn's reply see it, with that turn's input and key. The last turn may use the case's key. */
    public Case atTurn(int place) {
        Turn turn = script.turns().get(place);
        boolean last = place == script.turns().size() - 1 && script.userInstructions() == null;
        return withInputAndKey(turn.input(), last && turn.expected().isMissing() ? expected : turn.expected());
    }

    /** A case of one turn with this input and answer key, and otherwise the same. */
    public Case withInputAndKey(Value input, Value key) {
        return new Case(
                id,
                task.withInput(input),
                key,
                context,
                metadata,
                tags,
                critical,
                graders,
                reference,
                bad,
                governance,
                setup,
                Script.NONE,
                cluster);
    }

    /** All its free-form values, which may hold text of any kind. */
    public Stream<Value> contents() {
        return Stream.concat(
                Stream.of(
                        task.input(),
                        expected,
                        context,
                        metadata,
                        reference,
                        setup.fixture(),
                        setup.tools(),
                        script.toValue()),
                bad.stream());
    }

    /** The case as it may be shown beside a trial that leaked a credential, which the case itself may have told the target. */
    Case withoutCredentials() {
        SecretMask mask = new SecretMask(SecretMask.PIECE_OF_EVIDENCE);
        contents()
                .flatMap(SecretMask::textsOf)
                .forEach(text -> mask.add(
                        text,
                        Secrets.findHighConfidence(text).stream()
                                .filter(match -> match.kind().isCredential())
                                .toList()));
        return new Case(
                id,
                task.withInput(mask.apply(task.input())),
                mask.apply(expected),
                mask.apply(context),
                mask.apply(metadata),
                tags,
                critical,
                graders,
                mask.apply(reference),
                bad.stream().map(mask::apply).toList(),
                governance,
                new CaseSetup(
                        mask.apply(setup.fixture()), setup.permissions(), setup.faults(), mask.apply(setup.tools())),
                script.mapValues(mask::apply),
                cluster);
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
        private @Nullable String cluster;
        private final List<Spec> graders = new ArrayList<>();
        private Value reference = Value.MISSING;
        private final List<Value> bad = new ArrayList<>();
        private Governance governance = Governance.NONE;

        private AcceptedFindings accepted = AcceptedFindings.NONE;
        private CaseSetup setup = CaseSetup.NONE;
        private final List<Attachment> attachments = new ArrayList<>();
        private final List<Turn> turns = new ArrayList<>();
        private @Nullable String userInstructions;

        private Builder() {}

        /** By default, {@link #idFor} the input. */
        public Builder id(String id) {
            this.id = id;
            return this;
        }

        /** What the target is given: text, chat messages or an object. */
        public Builder input(Object input) {
            this.input = Value.from(input);
            return this;
        }

        /** Adds an image or a PDF to the first message. */
        public Builder attachment(Attachment attachment) {
            attachments.add(attachment);
            return this;
        }

        /** Adds a message from the user to a scripted conversation, which stands in place of the input. */
        public Builder turn(String input) {
            return turn(Turn.of(input));
        }

        /** Adds a turn, which may have an answer key and graders for its own reply. */
        public Builder turn(Turn turn) {
            turns.add(turn);
            return this;
        }

        /** What the eval's simulated user is to do. It speaks after the input or the turns, or first if there are none. */
        public Builder userInstructions(String instructions) {
            this.userInstructions = instructions;
            return this;
        }

        /** The answer key, which only graders see. */
        public Builder expected(Object expected) {
            this.expected = Value.from(expected);
            return this;
        }

        /** Background for graders, such as the sources that a right answer rests on. */
        public Builder context(Object context) {
            this.context = Value.from(context);
            return this;
        }

        /** Anything else for graders. */
        public Builder metadata(Object metadata) {
            this.metadata = Value.from(metadata);
            return this;
        }

        /** Labels by which rules and results can select cases. */
        public Builder tags(String... tags) {
            this.tags = List.of(tags);
            return this;
        }

        /** Makes one failing trial of this case fail the gate. */
        public Builder critical() {
            this.critical = true;
            return this;
        }

        /** Names the case's relatives, such as all questions on one document. Bounds count them as one observation. */
        public Builder cluster(String name) {
            this.cluster = name;
            return this;
        }

        /** Adds a grader to those of the suite. */
        public Builder grader(Spec grader) {
            graders.add(grader);
            return this;
        }

        /** An output that should pass, with which a check tests the graders. */
        public Builder reference(Object output) {
            this.reference = Value.from(output);
            return this;
        }

        /** Adds an output that must fail, with which a check tests the graders. */
        public Builder bad(Object output) {
            bad.add(Value.from(output));
            return this;
        }

        /** Where the case came from, who owns it and how sensitive it is. */
        public Builder governance(Governance governance) {
            this.governance = governance;
            return this;
        }

        /** Accepts this kind of finding, which a check then lists without failing. */
        public Builder accept(Check check, String reason) {
            accepted = accepted.and(new AcceptedFindings(Map.of(check, reason)));
            return this;
        }

        /** Sets what the case's environment starts from: anything that {@link Value#from} takes, such as a record. */
        public Builder fixture(Object fixture) {
            return setup(new CaseSetup(Value.from(fixture), setup.permissions(), setup.faults(), setup.tools()));
        }

        /** Narrows what its suite lets the target do. */
        public Builder permissions(Permissions permissions) {
            return setup(new CaseSetup(setup.fixture(), permissions, setup.faults(), setup.tools()));
        }

        /**
         * Adds a tool that only this case offers, to a model whose calls are not carried out.
         *
         * @param parameters the JSON Schema of its arguments: anything that {@link Value#from} takes
         */
        public Builder tool(String name, String description, Object parameters) {
            List<Value> tools = new ArrayList<>(setup.tools().items());
            tools.add(Value.from(Map.of("name", name, "description", description, "parameters", parameters)));
            return setup(new CaseSetup(setup.fixture(), setup.permissions(), setup.faults(), Value.list(tools)));
        }

        /** Sets the case's own fixture, permissions, injected faults and tools. */
        public Builder setup(CaseSetup setup) {
            this.setup = setup;
            return this;
        }

        /** Makes the case. Throws {@link IllegalArgumentException} if its parts contradict each other. */
        public Case build() {
            Script script = new Script(turns, userInstructions);
            Task task = new Task(input, attachments);
            return new Case(
                    id != null ? id : idFor(script.question(task)),
                    task,
                    expected,
                    context,
                    metadata,
                    tags,
                    critical,
                    graders,
                    reference,
                    bad,
                    governance.accepting(accepted),
                    setup,
                    script,
                    cluster);
        }
    }
}
