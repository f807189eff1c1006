package io.trialgate.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Environment;
import io.trialgate.ports.EnvironmentProvider;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Loading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The life of one SQLite instance over a 10 MB database of ten tables, beside a plain copy of that file. */
@SuppressWarnings("NullAway.Init")
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class EnvironmentBenchmark extends BenchmarkDefaults {
    private Path folder;
    private Path file;
    private Environment environment;

    @Setup
    public void prepare() throws IOException, SQLException {
        folder = Files.createTempDirectory("environment-benchmark");
        file = folder.resolve("shop.db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement sql = connection.createStatement()) {
            for (int table = 0; table < 10; table++) {
                sql.execute("CREATE TABLE t" + table + "(id INTEGER PRIMARY KEY, note TEXT)");
                sql.execute(
                        "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n LIMIT 10000) INSERT INTO t"
                                + table + " SELECT id, printf('%094d', id) FROM n");
            }
        }
        checkState(Files.size(file) / 1_000_000 == 10, "the database has %s bytes", Files.size(file));
        Loading loading = Loading.defaults();
        environment = loading.require(
                Spec.type("sqlite").with("fixture", file.toString()),
                options -> options.provider(EnvironmentProvider.class, "environment")
                        .create(options));
        Value tool = Value.from(Map.of("sql", "UPDATE t0 SET note = 'seen' WHERE id = 7"));
        boolean adopted =
                loading.require(Spec.of(tool, Location.NONE), options -> environment.adopt("annotate", options));
        checkState(adopted);
    }

    @Benchmark
    public void plainCopy() throws IOException {
        Files.delete(Files.copy(file, folder.resolve("copy.db")));
    }

    @Benchmark
    public void openWriteDiffClose() throws Failure, InterruptedException {
        try (Environment.Instance instance = environment.open(Value.MISSING)) {
            instance.call("annotate", Value.MISSING);
            checkState(instance.changes().size() == 1 && instance.changes().isEmpty());
        }
    }

    @TearDown
    public void remove() throws IOException {
        environment.close();
        Files.delete(file);
        Files.delete(folder);
    }
}
