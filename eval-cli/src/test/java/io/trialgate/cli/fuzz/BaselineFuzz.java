package io.trialgate.cli.fuzz;

import static io.trialgate.cli.fuzz.Fuzz.require;
import static io.trialgate.cli.fuzz.Fuzz.scratch;

import io.trialgate.domain.gate.Decision;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The input is the baseline of a run whose critical case fails. */
final class BaselineFuzz implements Fuzz.Parser {
    private final Path file = scratch(".json");
    private final Eval failing = RecordFuzz.eval("no");

    @Override
    public List<String> seeds() {
        StringWriter exported = new StringWriter();
        try (Trialgate trialgate = Trialgate.builder().build()) {
            trialgate.run(RecordFuzz.eval("yes")).export(exported);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return List.of(exported.toString());
    }

    @Override
    public void check(byte[] input) throws IOException {
        try (Trialgate trialgate = Trialgate.builder().build()) {
            Run run = trialgate.run(failing, new RunOptions().baseline(Files.write(file, input)));
            require(run.decision() == Decision.FAIL, "a baseline excused a critical failure");
            require(trialgate.find(run.id()).toValue().equals(run.toValue()), "the result cannot be read back");
        } catch (InvalidInputException refused) {
            require(
                    refused.getMessage().contains(file.toString()),
                    "the refusal does not name the file: " + refused.getMessage());
        }
    }
}
