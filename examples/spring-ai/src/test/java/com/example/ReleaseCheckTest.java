package com.example;

import static io.trialgate.Evals.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.ports.Target;
import io.trialgate.receipt.Receipt;
import io.trialgate.runtime.Approval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class ReleaseCheckTest {
    @Test
    void onlyThePromotedCommitStarts(@TempDir Path folder) throws Exception {
        KeyPair keys = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        String publicKey = Base64.getEncoder().encodeToString(keys.getPublic().getEncoded());
        Files.writeString(
                folder.resolve("receipt.pub"), "-----BEGIN PUBLIC KEY-----\n" + publicKey + "\n-----END PUBLIC KEY-----");
        try (Trialgate trialgate = Trialgate.builder().build()) {
            Run run = trialgate.run(eval("faq")
                    .target(Target.of(task -> "30 days"), identity("git", "3f2a1c9"))
                    .suite(regression("faq").cases(testCase("Returns?", "30 days")).grader(contains()))
                    .build());
            trialgate.releases().promote(run, Approval.by("release-owner"));
            Files.writeString(
                    folder.resolve("receipt.json"),
                    trialgate.releases().receipt(run.id(), keys.getPrivate(), Duration.ofDays(1)).json());
        }

        ApplicationContextRunner production = new ApplicationContextRunner()
                .withUserConfiguration(ReleaseCheck.class)
                .withPropertyValues("spring.profiles.active=production", "release.folder=" + folder);
        production
                .withPropertyValues("release.commit=3f2a1c9")
                .run(started -> assertThat(started).hasSingleBean(Receipt.class));
        production
                .withPropertyValues("release.commit=0000000")
                .run(started -> assertThat(started).getFailure().hasMessageContaining("another build"));
    }
}
