package com.example;

import io.trialgate.receipt.Receipt;
import java.nio.file.Path;
import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;

/** Keeps a build that was not promoted from starting in production. */
@Configuration
@Profile("production")
class ReleaseCheck {
    @Bean
    Receipt receipt(@Value("${release.folder}") String folder, @Value("${release.commit}") String commit) {
        return Receipt.verify(
                Path.of(folder, "receipt.json"), Path.of(folder, "receipt.pub"), "faq", Map.of("git", commit));
    }
}
