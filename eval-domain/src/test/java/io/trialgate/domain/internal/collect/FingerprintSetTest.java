package io.trialgate.domain.internal.collect;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Sha256;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FingerprintSetTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 1000})
    void theDigestIsOfTheSortedMembersHoweverTheyCame(int count) {
        Random random = new Random(count);
        FingerprintSet[] halves = {new FingerprintSet(), new FingerprintSet()};
        List<String> members = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Fingerprint member = new Fingerprint(i % 3 == 0 ? -1 : random.nextLong(), random.nextLong());
            halves[random.nextInt(2)].add(member);
            members.add(member.toString());
        }
        halves[0].addAll(halves[1]);
        assertThat(halves[0].size()).isEqualTo(count);
        assertThat(halves[0].digest())
                .isEqualTo(Sha256.of(
                        HexFormat.of().parseHex(members.stream().sorted().collect(joining()))));
    }
}
