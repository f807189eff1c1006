package io.trialgate.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.Main;

/** Runs JMH with the arguments given. Unless they say otherwise, it measures allocation and writes jmh-result.json. */
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] given) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(given));
        if (!arguments.contains("-rf")) {
            arguments.addAll(List.of("-rf", "json"));
        }
        if (!arguments.contains("-prof")) {
            arguments.addAll(List.of("-prof", "gc"));
        }
        Main.main(arguments.toArray(String[]::new));
    }
}
