package io.trialgate.benchmarks;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.internal.overlap.CopyFinder;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Indexing holdout texts, and searching ten times as many others for copies of them. Words follow Zipf's law. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class OverlapBenchmark extends BenchmarkDefaults {
    private static final int VOCABULARY = 30_000;

    @Param({"1000", "10000"})
    public int holdout;

    private List<String> held = List.of();
    private List<String> others = List.of();

    @Setup
    public void writeTexts() {
        Random random = new Random(1);
        held = Stream.generate(() -> text(random)).limit(holdout).toList();
        others = IntStream.range(0, 10 * holdout)
                .mapToObj(i -> i % 100 == 0 ? "Once more: " + held.get(i / 10) : text(random))
                .toList();
    }

    @Benchmark
    public int search() {
        CopyFinder originals = new CopyFinder(held);
        return others.stream().mapToInt(text -> originals.copiesIn(text).size()).sum();
    }

    private static String text(Random random) {
        return random.doubles(20L + random.nextInt(50))
                .mapToObj(draw -> Integer.toString((int) Math.pow(VOCABULARY, draw) + 400, 36))
                .collect(joining(" "));
    }
}
