package io.trialgate.support.grading;

import static com.google.common.base.Preconditions.checkState;

import io.trialgate.domain.CasePart;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Embedding;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Model;
import io.trialgate.ports.TrialView;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A trial as one configured grader sees it. It adds up what the grader spends on judges. */
final class ConfiguredTrialView implements TrialView {
    private final GradingInput input;
    private final GradedValues values;
    private final Set<CasePart> declared;
    private Spend spend = Spend.NONE;

    ConfiguredTrialView(GradingInput input, GradedValues values, Set<CasePart> declared) {
        this.declared = declared;
        this.input = input;
        this.values = values;
    }

    @Override
    public Value actual() throws Failure {
        return values.actual(input);
    }

    @Override
    public List<String> actualTexts() throws Failure {
        return values.searchedTexts(actual());
    }

    @Override
    public boolean isActualAField() {
        return values.isOnOutputField();
    }

    @Override
    public boolean isActualWithinAPart() {
        return values.isWithinAPart();
    }

    @Override
    public Value expected() throws Failure {
        return values.expected(input);
    }

    @Override
    public Value expectedIfAny() throws Failure {
        return isKeyALiteral() ? values.expected(input) : input.at(values.expectedAt());
    }

    @Override
    public boolean isKeyALiteral() {
        return !values.literal().isMissing();
    }

    @Override
    public Value at(Pointer pointer) {
        CasePart.at(pointer)
                .ifPresent(part -> checkState(
                        declared.contains(part), "it reads %s, which its reads() does not declare", pointer));
        return input.at(pointer);
    }

    @Override
    public Value json(Value value) throws Failure {
        return value.isText() ? input.json(value.text()) : value;
    }

    @Override
    public List<Message> earlierMessages() {
        return input.earlierMessages();
    }

    @Override
    public List<Attachment> attachments() {
        checkState(
                declared.contains(CasePart.INPUT),
                "it reads the attachments, and its reads() does not declare the input");
        return input.attachments();
    }

    @Override
    public Duration latency() throws Failure {
        return input.effort().latency();
    }

    @Override
    public Spend targetSpend() throws Failure {
        return input.effort().spend();
    }

    @Override
    public Optional<Path> workdir() {
        return input.workdir();
    }

    @Override
    public Model.Reply ask(Judge judge, Model.Request request) throws Failure, InterruptedException {
        try {
            Model.Reply reply = input.context().ask(judge, request);
            Usage usage = reply.usage();
            spend = spend.plus(usage == null ? Spend.UNKNOWN : Spend.of(usage.tokens(), usage.cost()));
            return reply;
        } catch (Failure failure) {
            throw Failure.grader("the judge did not answer: " + failure.getMessage());
        }
    }

    @Override
    public List<Embedding> embed(Judge model, List<String> texts) throws Failure, InterruptedException {
        try {
            return input.context().embed(model, texts, cost -> spend = spend.plus(cost));
        } catch (Failure failure) {
            throw Failure.grader("a text could not be embedded: " + failure.getMessage());
        }
    }

    @Override
    public Value baselineOutput() throws Failure {
        return input.context().baselineOutput();
    }

    @Override
    public FinalState.Snapshot finalState() {
        input.context().onRead(Pointer.ROOT.child("state"));
        return input.state().snapshot();
    }

    @Override
    public FinalState.Snapshot referenceState() throws Failure, InterruptedException {
        return input.state().afterReference();
    }

    Spend spend() {
        return spend;
    }
}
