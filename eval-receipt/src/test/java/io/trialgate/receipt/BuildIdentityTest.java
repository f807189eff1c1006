package io.trialgate.receipt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuildIdentityTest {
    @ParameterizedTest
    @CsvSource({
        "git=a,,git=a,true",
        "git=a,,git=b,false",
        "git=a env=p,,git=a,false",
        "git=a,,git=a env=p,false",
        "git=a,,,false",
        ",,,false",
        ",,git=a,false",
        "env=p,git=a,git=a,true",
        "env=p,git=a,git=a env=p,true",
        "env=p,git=a,env=p,false",
        "env=p,git=a,git=a env=q,false",
        ",text=a,git=a,true",
        ",text=a,git=b,false",
        ",text=a,git=a env=p,false"
    })
    void aBuildMustGiveAllThatWasReportedOrElseAllThatWasStated(
            String stated, String reported, String given, boolean matches) {
        assertThat(new BuildIdentity(parts(stated), parts(reported)).matches(parts(given)))
                .isEqualTo(matches);
    }

    private static Map<String, String> parts(String text) {
        return Stream.ofNullable(text)
                .flatMap(all -> Stream.of(all.split(" ", -1)))
                .map(part -> part.split("=", -1))
                .collect(Collectors.toMap(part -> part[0], part -> part[1]));
    }
}
