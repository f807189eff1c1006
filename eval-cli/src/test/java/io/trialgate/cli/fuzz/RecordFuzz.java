package io.trialgate.cli.fuzz;

import static io.trialgate.cli.fuzz.Fuzz.require;
import static io.trialgate.cli.fuzz.Fuzz.text;

import io.trialgate.domain.Case;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Store;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Approval;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import io.trialgate.store.MemoryStore;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Damages one file of a store that holds a promoted run. The first byte picks the file, the next two a token of its JSON,
 * and the rest takes that token's place.
 */
final class RecordFuzz implements Fuzz.Parser {
    private static final Pattern TOKEN =
            Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"|[\\w.-]++|\\[[^\\[\\]]*+]|\\{[^{}]*+}|.");
    private static final Pattern WORD = Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"|[\\w.-]++");

    private final Map<String, String> files = new TreeMap<>();
    private final Eval eval = eval("yes");
    private final String id;

    RecordFuzz() {
        Store store = new MemoryStore();
        Trialgate trialgate = Trialgate.builder()
                .store(store)
                .clock(Clock.fixed(Instant.EPOCH, java.time.ZoneOffset.UTC))
                .build();
        Run run = trialgate.run(eval);
        trialgate.releases().promote(run, Approval.by("fuzz"));
        id = run.id();
        collect(store, "");
    }

    static Eval eval(String answer) {
        return Eval.builder("e")
                .target(Target.of(task -> answer), Identity.of("git", "1"))
                .suite(Suite.regression("s")
                        .cases(
                                Case.builder()
                                        .id("a")
                                        .input("Q")
                                        .expected("yes")
                                        .tags("t")
                                        .critical()
                                        .build(),
                                Case.of("b", "R", "no"))
                        .trials(2)
                        .grader(Spec.type("equals")))
                .rule(Rule.passRate().atLeast(0.5))
                .build();
    }

    @Override
    public List<String> seeds() {
        return Stream.of("-1", "0", "2147483647", "1e99", "0.5", "null", "[]", "{}", "\"\"", "\"x\"", "[[]]", "true")
                .map(value -> (char) (value.hashCode() & 0x7f) + "\0\6" + value)
                .toList();
    }

    @Override
    public void check(byte[] input) throws Exception {
        if (input.length < 3) {
            return;
        }
        String name = List.copyOf(files.keySet()).get((input[0] & 0xff) % files.size());
        String whole = files.get(name);
        List<MatchResult> tokens =
                (input[1] < 0 ? TOKEN : WORD).matcher(whole).results().toList();
        MatchResult token = tokens.get(((input[1] & 0x7f) << 8 | (input[2] & 0xff)) % tokens.size());
        String damaged = whole.substring(0, token.start())
                + text(Arrays.copyOfRange(input, 3, input.length))
                + whole.substring(token.end());
        Store store = new MemoryStore();
        files.forEach(
                (each, text) -> store.put(each, (each.equals(name) ? damaged : text).getBytes(StandardCharsets.UTF_8)));
        try {
            use(
                    Trialgate.builder().store(store).build(),
                    name.matches(".*/(run\\.json|rows/.*)") && !damaged.equals(whole));
        } catch (InvalidInputException refused) {
            require(!damaged.equals(whole), "an intact store was refused");
        } catch (RuntimeException e) {
            throw new AssertionError(name + " as " + damaged, e);
        }
    }

    private void use(Trialgate trialgate, boolean sealBroken) throws IOException {
        require(!trialgate.releases().audit().isIntact() || !sealBroken, "the audit missed a change");
        Run run = trialgate.find(id);
        run.toValue();
        run.trials().forEach(Run::toValue);
        run.export(Writer.nullWriter());
        trialgate.reports().write(run, "markdown", Writer.nullWriter());
        trialgate.releases().verify(eval);
        trialgate.gate(run);
        require(!sealBroken, "changed rows were decided again");
    }

    private void collect(Store store, String name) {
        store.get(name).ifPresent(bytes -> files.put(name, text(bytes)));
        store.list(name).forEach(part -> collect(store, name.isEmpty() ? part : name + "/" + part));
    }
}
