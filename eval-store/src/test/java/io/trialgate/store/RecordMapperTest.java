package io.trialgate.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.Maps;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordMapperTest {
    private static final String WHOLE = """
        {"run_id":"r","count":3,"early":false,"decision":"pass","at":"2027-01-02T03:04:05.060Z","tags":["t"],\
        "body":{"z":[null,1.50,1E+400,123456789012345678901234567890],"a":null}}""";

    private record Sample(
            String runId,
            int count,
            boolean early,
            Decision decision,
            Instant at,
            List<String> tags,
            Value body,
            @Nullable String note,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean flag,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> more) {}

    @Test
    void aRecordIsWrittenBackAsItWasRead() throws Exception {
        Sample sample = RecordMapper.read(Json.parse(WHOLE), Sample.class);
        assertThat(sample.note).isNull();
        assertThat(sample.flag).isFalse();
        assertThat(sample.more).isEmpty();
        assertThat(Json.write(RecordMapper.toValue(sample))).isEqualTo(WHOLE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"run_id", "count", "early", "decision", "at", "tags", "body"})
    void aMissingOrNullFieldIsDamage(String key) throws Exception {
        Value whole = Json.parse(WHOLE);
        assertDamaged(Value.from(Maps.filterKeys(whole.fields(), each -> !each.equals(key))), key);
        assertDamaged(whole.toBuilder().put(key, Value.NULL).build(), key);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        run_id   | 7
        run_id   | true
        count    | "3"
        count    | ""
        count    | 3.5
        count    | 4294967299
        early    | 0
        early    | "false"
        decision | 0
        decision | "0"
        decision | "maybe"
        at       | 5
        at       | "5"
        at       | {}
        tags     | "t"
        tags     | [null]
        tags     | [1]
        flag     | "yes"
        """)
    void aMistypedFieldIsDamage(String key, String json) throws Exception {
        assertDamaged(Json.parse(WHOLE).toBuilder().put(key, Json.parse(json)).build(), key);
    }

    private static void assertDamaged(Value fields, String key) {
        byte[] bytes = Records.bytes(fields.toBuilder().put("format", 1));
        assertThatThrownBy(() -> Records.read("a.json", bytes, Sample.class))
                .hasMessageContainingAll("damaged", "a.json", "'" + key);
    }
}
