package io.trialgate.domain.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AttachmentTest {
    @ParameterizedTest
    @CsvSource({
        "89504e470d0a1a0a, image/png, png",
        "ffd8ffe0, image/jpeg, jpg",
        "474946383961, image/gif, gif",
        "524946460a0d000057454250, image/webp, webp",
        "255044462d, application/pdf, pdf"
    })
    void theFirstBytesTellTheType(String start, String type, String extension) {
        Attachment read = Attachment.of(HexFormat.of().parseHex(start));
        assertThat(read.mediaType()).isEqualTo(type);
        assertThat(read.fileName()).isEqualTo(read.sha256().substring(0, 12) + "." + extension);
        assertThat(Attachment.from(read.toValue(), digest -> read.content()).toValue())
                .isEqualTo(read.toValue());
    }

    @Test
    void theLimitIsExact() {
        assertThat(Attachment.of(pdf(20 << 20)).size()).isEqualTo(20 << 20);
        assertThatThrownBy(() -> Attachment.of(pdf((20 << 20) + 1))).hasMessageContaining("limit of 20 MB");
    }

    @ParameterizedTest
    @ValueSource(ints = {9, 11})
    void contentThatHasChangedIsNotGiven(int length) {
        Attachment changed = Attachment.from(
                Attachment.of(pdf(10)).toValue(),
                digest -> Attachment.of(pdf(length)).content());
        assertThatThrownBy(changed::bytes).hasMessageContaining("has changed");
    }

    @Test
    void theyGoBeforeTheTextOfTheUsersLastMessage() {
        Attachment paper = Attachment.of(pdf(10));
        Value chat = Message.toValue(
                List.of(Message.of(Role.USER, "a"), Message.of(Role.USER, "b"), Message.of(Role.ASSISTANT, "c")));
        assertThat(new Task(chat, List.of(paper)).messages())
                .map(message -> message.parts().indexOf(new Part.Media(paper)))
                .containsExactly(-1, 0, -1);
        assertThat(new Task(Value.MISSING, List.of(paper)).messages())
                .flatMap(Message::parts)
                .containsExactly(new Part.Media(paper));
    }

    private static byte[] pdf(int length) {
        return Arrays.copyOf("%PDF-".getBytes(StandardCharsets.US_ASCII), length);
    }
}
