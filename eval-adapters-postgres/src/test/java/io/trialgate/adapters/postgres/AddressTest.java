package io.trialgate.adapters.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.ports.EnvironmentVariables;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.ds.PGSimpleDataSource;

class AddressTest {
    @ParameterizedTest
    @CsvSource({
        "localhost/evals, prefer, false",
        "127.0.0.1/evals, prefer, false",
        "[::1]/evals, prefer, false",
        "db.example.com/evals, verify-full, true",
        "127.example.com/evals, verify-full, true",
        "db.example.com/evals?sslrootcert=ca.pem, verify-full, false",
        "db.example.com/evals?sslmode=disable, disable, false"
    })
    void anotherMachineMustProveWhoItIs(String place, String mode, boolean trustsJava) {
        // No connection is made.
        PGSimpleDataSource source =
                (PGSimpleDataSource) Address.of("postgresql://" + place, new EnvironmentVariables(Map.of()))
                        .source();

        assertThat(source.getSslMode()).isEqualTo(mode);
        assertThat(String.valueOf(source.getSslfactory()).endsWith("DefaultJavaSSLFactory"))
                .isEqualTo(trustsJava);
    }
}
