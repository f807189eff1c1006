package io.trialgate.benchmarks;

import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Holds 500 conversations of ten turns, 64 at once, with a model on loopback that takes 100 ms to reply. They need eight
 * rounds, so with no overhead scripts take 8 seconds. A simulated user is as slow and speaks eleven times, which makes 16.8.
 */
public class ConversationBenchmark extends WholeProcess {
    private static final int CASES = 500;
    private static final int TURNS = 10;
    private static final long REPLY_MILLIS = 100;
    private static final Pattern TARGETS_REPLY = Pattern.compile("\"yes\"");

    @Param({"scripted", "simulated"})
    public String user = "";

    private final List<SlowModel> models = new ArrayList<>();

    @Setup
    public void serve() throws IOException {
        models.add(new SlowModel(REPLY_MILLIS));
        models.add(new SlowModel(REPLY_MILLIS, ConversationBenchmark::usersMessage));
        String target = models.get(0).target();
        boolean scripted = user.equals("scripted");
        write(
                scripted
                        ? Map.of("target", target)
                        : Map.of(
                                "target",
                                target,
                                "simulated_user",
                                models.get(1).target()),
                "[equals]",
                IntStream.range(0, CASES)
                        .mapToObj(i -> (scripted ? script(i) : instructions(i))
                                .put("expected", "yes")
                                .build()));
    }

    @Benchmark
    public void command() throws Exception {
        run(CASES, "--concurrency", "64");
    }

    @TearDown
    public void stop() {
        models.forEach(SlowModel::close);
    }

    private static Value.Builder script(int number) {
        return Value.object()
                .put(
                        "turns",
                        Value.from(IntStream.range(0, TURNS)
                                .mapToObj(turn -> "Is " + number + "." + turn + " a number?")
                                .toList()));
    }

    private static Value.Builder instructions(int number) {
        return Value.object().put("user_instructions", "Ask ten times whether " + number + " is a number.");
    }

    private static String usersMessage(String request) {
        return TARGETS_REPLY.matcher(request).results().count() < TURNS ? "Is it a number?" : "###STOP###";
    }
}
