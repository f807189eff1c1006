package io.trialgate.benchmarks;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.runtime.Approval;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Times the pages of {@code trialgate view} over loopback, with the server in a 256 MB heap. Run it from the root of the checkout. It is
 * no JMH benchmark because its stores take long to make; they are kept for the next time.
 */
public final class PageSurvey {
    private static final int REQUESTS = 10;
    private static final List<String> PAGES = List.of(
            "",
            "evals/scale",
            "runs/NEWEST",
            "runs/NEWEST/trials",
            "runs/NEWEST/trials?status=passed&page=3000",
            "runs/NEWEST/trials?status=regressed",
            "runs/NEWEST/trials?q=absent",
            "runs/NEWEST/trial?suite=s&case=c1&trial=1",
            "evals/scale/case?suite=s&case=c1",
            "promotions",
            "compare?run=BASELINE&run=NEWEST");

    private PageSurvey() {}

    public static void main(String[] given) throws IOException, InterruptedException {
        checkArgument(given.length == 3, "give FOLDER RUNS TRIALS");
        Path folder = Path.of(given[0], given[1] + "-runs-of-" + given[2]);
        boolean made = Files.exists(folder.resolve("store"));
        List<String> ids;
        try (Trialgate trialgate =
                Trialgate.builder().store(folder.resolve("store")).build()) {
            if (!made) {
                fill(trialgate, folder, Integer.parseInt(given[1]), Integer.parseInt(given[2]));
            }
            ids = trialgate.runs().limit(2).map(Run::id).toList();
        }
        Process server = WholeProcess.launcher(folder, List.of("view")).start();
        try {
            URI address = URI.create(server.inputReader(UTF_8)
                    .lines()
                    .map(String::strip)
                    .filter(line -> line.startsWith("http://"))
                    .findFirst()
                    .orElseThrow());
            HttpClient client =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
            for (String page : PAGES) {
                time(
                        client,
                        page,
                        address.resolve(page.replace("NEWEST", ids.get(0)).replace("BASELINE", ids.get(1))));
            }
        } finally {
            server.destroy();
        }
    }

    /** The last run but one is promoted. In the last, nine cases in ten have regressed against it. */
    private static void fill(Trialgate trialgate, Path folder, int runs, int trials) throws IOException {
        Eval good = write(Workload.PLAIN, folder, trials);
        IntStream.range(2, runs).parallel().forEach(unused -> trialgate.run(good));
        Run baseline = trialgate.run(good);
        trialgate.releases().promote(baseline, Approval.by("survey"));
        trialgate.run(write(Workload.FAILING, folder, trials), new RunOptions().baseline(baseline));
    }

    private static Eval write(Workload workload, Path folder, int trials) throws IOException {
        Path own = Files.createDirectories(folder.resolve(workload.name()));
        workload.write(own, trials);
        return Eval.from(own.resolve("eval.yaml")).build();
    }

    private static void time(HttpClient client, String page, URI address) throws IOException, InterruptedException {
        long first = millis(client, address);
        long[] later = new long[REQUESTS];
        for (int i = 0; i < REQUESTS; i++) {
            later[i] = millis(client, address);
        }
        Arrays.sort(later);
        System.out.printf(
                Locale.ROOT,
                "/%-45s first %6d ms, then median %5d ms, slowest %5d ms%n",
                page,
                first,
                later[REQUESTS / 2],
                later[REQUESTS - 1]);
    }

    private static long millis(HttpClient client, URI address) throws IOException, InterruptedException {
        long start = System.nanoTime();
        int status = client.send(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
        checkState(status == 200, "%s answered %s", address, status);
        return (System.nanoTime() - start) / 1_000_000;
    }
}
