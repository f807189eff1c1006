package io.trialgate.support.grading;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import io.trialgate.domain.CasePart;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Task;
import io.trialgate.domain.privacy.Secrets;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.KeepAliveGrader;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Options;
import io.trialgate.ports.PairGrader;
import io.trialgate.ports.SecretGrader;
import io.trialgate.ports.TrialView;
import io.trialgate.support.failure.CauseChain;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A grader with the keys that all graders share: {@code name}, {@code actual}, {@code expected}, {@code value},
 * {@code extract}, {@code negate} and {@code required}. Whatever the grader does, the outcome is a grade.
 */
public final class ConfiguredGrader {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);

    private final Grader grader;
    private final @Nullable String name;
    private final GradedValues values;
    private final Set<CasePart> reads = EnumSet.noneOf(CasePart.class);
    private final GraderCall call;
    private final boolean required;
    private final Optional<Duration> timeout;
    private final Value description;
    private final @Nullable String judgeDigest;

    private ConfiguredGrader(Options options) {
        GraderProvider provider = options.provider(GraderProvider.class, "grader");
        name = options.optionalText("name").orElse(null);
        values = GradedValues.read(options, provider);

        required = options.flag("required", true);
        boolean isJava = provider instanceof JavaGraderProvider;
        timeout = isJava ? Optional.of(options.duration("timeout", DEFAULT_TIMEOUT)) : Optional.empty();
        grader = provider.create(options);
        call = new GraderCall(grader, requireNonNullElse(name, provider.type()), provider.type(), values, isJava);
        reads.addAll(grader.reads());
        CasePart.at(values.actualAt()).ifPresent(reads::add);
        CasePart.at(values.expectedAt()).ifPresent(reads::add);
        if (values.template() != null) {
            reads.add(CasePart.INPUT);
        }
        if (values.allowFence() && values.isOnOutputField()) {
            // Earlier versions did not follow a pointer into a code block, so their verdicts need another digest.
            options.describe("points_into_fence", Value.TRUE);
        }
        description = options.description().toBuilder()
                .put("provider_version", provider.version())
                .build();
        judgeDigest = options.gaveJudge()
                ? Sha256.of(Value.from(
                        Maps.filterKeys(description.fields(), key -> !key.equals("name") && !key.equals("required"))))
                : null;
    }

    /** Builds the grader that a block such as {@code {type: regex, pattern: …}} describes. */
    public static ConfiguredGrader read(Options options) {
        return new ConfiguredGrader(options);
    }

    /** Builds a grader from the installed plug-ins, or throws {@link InvalidInputException}. */
    public static ConfiguredGrader of(Spec spec) {
        return Loading.defaults().require(spec, ConfiguredGrader::read);
    }

    /** A stored trial as a grader with these options saw it, without building the grader. */
    public static TrialView viewOf(GradingInput input, GraderProvider provider, Value options) {
        return new ConfiguredTrialView(
                input,
                GradedValues.read(new Options(Spec.of(options, Location.NONE), Loading.defaults()), provider),
                EnumSet.allOf(CasePart.class));
    }

    public String name() {
        return call.name();
    }

    /** True if the grader was given a name, and is not merely called by its type. */
    public boolean hasOwnName() {
        return name != null;
    }

    public boolean isRequired() {
        return required;
    }

    /** The time limit of a user's Java grader. Other graders keep their own. */
    public Optional<Duration> timeout() {
        return timeout;
    }

    public boolean isDeterministic() {
        return judgeDigest == null && grader.isDeterministic();
    }

    /** True if this part of a case can change its verdict. */
    public boolean reads(CasePart part) {
        return reads.contains(part);
    }

    public boolean needsReview() {
        return grader.needsReview();
    }

    /** The grader's options and its provider's version, as the manifest holds them. */
    public Value description() {
        return description;
    }

    /** For a grader that asks a model, the digest of all that decides its verdicts: model, rubric, prompt and options. */
    public Optional<String> judgeDigest() {
        return Optional.ofNullable(judgeDigest);
    }

    /** True if the grader calls something other than a model, such as a program. */
    public boolean isProgram() {
        return !isDeterministic() && !isJudge();
    }

    /** Throws an {@link IllegalArgumentException} if no reply to this task could be graded. */
    public void check(Task task) {
        values.check(task);
        grader.check(task);
    }

    public boolean acceptsAttachments() {
        return grader.acceptsAttachments();
    }

    public boolean readsReference() {
        return grader.readsReference();
    }

    /** True if it is known to read {@code /state}. */
    public boolean readsState() {
        return grader.readsState() || values.pointIntoState();
    }

    public boolean readsBaseline() {
        return grader.readsBaseline();
    }

    public boolean readsCost() {
        return grader.readsCost();
    }

    /** True if it reads the time or the cost, which are known only of a whole trial. */
    public boolean readsEffort() {
        return grader.readsLatency() || grader.readsCost();
    }

    /** True if the grader asks a model. */
    public boolean isJudge() {
        return judgeDigest != null;
    }

    public List<String> dimensions() {
        return grader.dimensions();
    }

    public boolean findsSecrets() {
        return grader instanceof SecretGrader;
    }

    /** Only for a grader that {@link #findsSecrets}. */
    public List<Secrets.Match> secretsIn(String text) {
        return ((SecretGrader) grader).find(text);
    }

    /** The text that it grades; empty if the trial has none. */
    public String actualText(GradingInput input) {
        try {
            return values.actual(widened(input)).text();
        } catch (Failure unreadable) {
            return "";
        }
    }

    public boolean isNegated() {
        return values.negated();
    }

    public boolean isKeptAlive() {
        return grader instanceof KeepAliveGrader;
    }

    /** Ends whatever it keeps running between trials. */
    public void endRun() {
        if (grader instanceof KeepAliveGrader kept) {
            kept.endRun();
        }
    }

    public boolean comparesPairs() {
        return grader instanceof PairGrader;
    }

    /** Only for a grader that {@link #comparesPairs}. */
    public PairGrader.Slot compare(GradingInput input, Value first, Value second) throws Failure, InterruptedException {
        try {
            return ((PairGrader) grader).compare(new ConfiguredTrialView(input, values, reads), first, second);
        } catch (RuntimeException e) {
            throw Failure.grader("the grader threw " + CauseChain.of(e).describe());
        }
    }

    public Grade grade(GradingInput input) throws InterruptedException {
        ConfiguredTrialView view = new ConfiguredTrialView(widened(input), values, reads);
        Grade grade = call.grade(view, input.context());
        return view.spend().replies() == 0
                ? grade
                : grade.withSpend(grade.spend().plus(view.spend()));
    }

    /** A secret in any reply of a conversation has leaked, so the output that is searched for one is all of them. */
    private GradingInput widened(GradingInput input) {
        return findsSecrets() && !values.isWithinAPart() ? input.withAllReplies() : input;
    }
}
