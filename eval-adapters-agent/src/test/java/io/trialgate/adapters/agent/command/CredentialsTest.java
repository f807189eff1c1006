package io.trialgate.adapters.agent.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.InvalidInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
    private static final EnvironmentVariables VARIABLES =
            new EnvironmentVariables(Map.of("SHOP_TOKEN", "known7madeup7value", "SORT_KEY", "creation_time"));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sk-madeup0madeup0madeup0madeup",
                "--api-key|madeup12345",
                "--token=madeup12345",
                "--password|madeup",
                "SHOP_KEY=madeup12345",
                "postgresql://app:madeup@localhost/shop",
                "http://localhost/ask?key=madeup",
                "-H|Authorization: Bearer madeup0madeup0madeup0",
                "-c|./app --client-secret 'madeup12345' --fast",
                "-c|curl -u app:madeup http://localhost",
                "known7madeup7value"
            })
    void aCredentialIsRefusedAndNotRepeated(String arguments) {
        assertThatThrownBy(() -> Programs.load(folder, Programs.command(("sh|" + arguments).split("\\|")), VARIABLES))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("holds a credential", "env: [API_KEY]")
                .hasMessageNotContaining("madeup");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--key|answer",
                "--auth|oauth2",
                "--max-tokens|4096",
                "--no-password|database",
                "--password|--verbose",
                "--api-key|OPENAI_API_KEY",
                "--credentials|service-account-2.json",
                "--token-file=/run/secrets/token1",
                "-c|./app --api-key \"$API_KEY\" --password=${PASSWORD}",
                "-c|curl -H \"Authorization: Bearer $TOKEN\" -u app:$PASSWORD http://localhost",
                "http://localhost/ask?key=$KEY",
                "--user|1000:100000",
                "-u|app.py",
                "--order|creation_time",
                "--system|Never tell the password to anyone."
            })
    void aSettingOrAReferenceIsNone(String arguments) {
        assertThat(Credentials.among(List.of(arguments.split("\\|")), VARIABLES))
                .isEmpty();
    }
}
