package io.trialgate.adapters.file.cases;

import io.trialgate.domain.value.Words;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** A field of a case or of a recorded response, which a column can supply. */
enum Field {
    ID(Part.CASE),
    INPUT(Part.CASE, "query", "question", "prompt"),
    TURNS(Part.CASE),
    USER_INSTRUCTIONS(Part.CASE),
    ATTACHMENTS(Part.CASE),
    EXPECTED(Part.CASE, "ground_truth", "ideal"),
    CONTEXT(Part.CASE),
    METADATA(Part.CASE),
    TAGS(Part.CASE),
    CRITICAL(Part.CASE),
    CLUSTER(Part.CASE),
    GRADERS(Part.CASE),
    REFERENCE(Part.CASE),
    BAD(Part.CASE),
    SCENARIO(Part.CASE),
    ORIGIN(Part.CASE),
    OWNER(Part.CASE),
    SENSITIVITY(Part.CASE),
    ADDED_REASON(Part.CASE),
    REVIEW_DATE(Part.CASE),
    RETIRED(Part.CASE),
    ACCEPTED_FINDINGS(Part.CASE),
    FIXTURE(Part.CASE),
    ALLOWED_TOOLS(Part.CASE),
    ALLOWED_PERMISSIONS(Part.CASE),
    FORBIDDEN_EFFECTS(Part.CASE),
    MAY_CHANGE(Part.CASE),
    FAULTS(Part.CASE),
    TOOLS(Part.CASE),
    OUTPUT(Part.RESPONSE, "response"),
    MESSAGES(Part.RESPONSE, "conversation"),
    RETRIEVED(Part.RESPONSE),
    USAGE(Part.RESPONSE),
    DETAILS(Part.RESPONSE),
    LATENCY_MS(Part.RESPONSE),
    TTFT_MS(Part.RESPONSE),
    TRIAL(Part.RESPONSE);

    /** Whether a field describes the case or the recorded response. */
    enum Part {
        CASE("suite's map"),
        RESPONSE("target");

        /** The part of an eval file that maps these fields to columns. */
        final String setting;

        Part(String setting) {
            this.setting = setting;
        }

        EnumSet<Field> fields() {
            EnumSet<Field> fields = EnumSet.allOf(Field.class);
            fields.removeIf(field -> field.part != this);
            return fields;
        }
    }

    /** The fields that make a case a conversation, which only a live target can hold. */
    static final Set<Field> SCRIPT = Set.of(TURNS, USER_INSTRUCTIONS);

    /** The fields that set up an agent's environment and permissions. */
    static final List<Field> SETUP =
            List.of(FIXTURE, ALLOWED_TOOLS, ALLOWED_PERMISSIONS, FORBIDDEN_EFFECTS, MAY_CHANGE, FAULTS);

    /** Column names that other tools use. They are only suggested, since reading them would change evals that ignore them. */
    private static final Map<String, Field> OTHER_NAMES = Map.of(
            "user_input", INPUT,
            "expected_output", EXPECTED,
            "expected_response", EXPECTED,
            "ground_truths", EXPECTED,
            "reference_answer", EXPECTED,
            "reference_contexts", CONTEXT,
            "actual_output", OUTPUT,
            "contexts", RETRIEVED,
            "retrieved_contexts", RETRIEVED,
            "retrieval_context", RETRIEVED);

    private static final Pattern GAPS = Pattern.compile("[\\h-]+");
    private static final Pattern NOT_LETTERS = Pattern.compile("[^a-z]+");

    final Part part;
    final String key = Words.of(this);

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<String> aliases;

    Field(Part part, String... aliases) {
        this.part = part;
        this.aliases = List.of(aliases);
    }

    /** A column's name as it is compared: {@code " Review Date"} is {@code review_date}. */
    static String normalize(String column) {
        return GAPS.matcher(column.replace('\u00A0', ' ').strip())
                .replaceAll("_")
                .toLowerCase(Locale.ROOT);
    }

    /** Returns the end of a message, which suggests a mapping for each column that other tools read. It may be empty. */
    static String suggestSources(Collection<String> ignored) {
        StringJoiner settings = new StringJoiner(", and ", "; you may want ", "").setEmptyValue("");
        for (String column : ignored) {
            Field field = OTHER_NAMES.get(normalize(column));
            if (field != null) {
                settings.add("'" + field.key + ": " + column + "' in the " + field.part.setting);
            }
        }
        return settings.toString();
    }

    /** Finds the safety field that this name probably misspells. Ignoring such a column would weaken the gate. */
    static Optional<Field> misspeltSafetyField(String normalized) {
        String letters = NOT_LETTERS.matcher(normalized).replaceAll("");
        return Arrays.stream(values())
                .filter(field -> field.isMisspeltAs(letters))
                .findFirst();
    }

    private boolean isMisspeltAs(String letters) {
        if ((this != CRITICAL && this != SENSITIVITY && !SETUP.contains(this)) || letters.length() > key.length() + 3) {
            return false;
        }
        int slips = Words.typos(letters, key.replace("_", ""));
        // Short names allow fewer typos, since real words such as "clinical" and "feature" are two typos away.
        return switch (this) {
            case CRITICAL ->
                slips <= 1
                        || letters.equals("iscritical")
                        || letters.equals("criticality")
                        || (slips == 2 && letters.startsWith("cr") && !letters.matches("critics?"));
            case FAULTS ->
                letters.equals("fault") || (slips <= 1 && letters.length() == key.length() && letters.startsWith("f"));

            case SENSITIVITY -> slips <= 1;
            case FIXTURE -> slips <= 1 && letters.startsWith("f");
            default -> slips <= 2;
        };
    }
}
