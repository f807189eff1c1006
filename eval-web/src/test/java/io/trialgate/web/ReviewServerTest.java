package io.trialgate.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.review.ReviewItem;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class ReviewServerTest {
    private static final String LABEL = "{\"key\": \"a\", \"choice\": \"fail\", \"note\": \" 違う \", \"ms\": 1200}";

    private final FakeDesk desk = new FakeDesk(FakeDesk.asking("a", "private question", "answer\u202e"));
    private ReviewServer page;
    private String host;

    @BeforeEach
    void serve() throws IOException {
        page = desk.serve();
        host = "Host: " + page.address().getAuthority();
    }

    @AfterEach
    void close() {
        page.close();
    }

    @Test
    void aLabelIsAcknowledgedOnlyOnceTheDeskHasIt() throws IOException {
        desk.diskFull = true;
        assertThat(send("POST /label", LABEL, host)).startsWith("HTTP/1.1 500").contains("the disk is full");
        desk.diskFull = false;
        assertThat(send("POST /label", LABEL, host)).startsWith("HTTP/1.1 200").contains("\"labelled\":1");
        assertThat(desk.stored)
                .containsExactly(new FakeDesk.Stored("a", ReviewItem.Choice.FAIL, "違う", Duration.ofMillis(1200)));
    }

    @Test
    void onlyThePageOnThisMachineIsAdmitted() throws IOException {
        for (String action :
                List.of("POST /next", "POST /item", "POST /text", "POST /label", "POST /finish", "GET /item")) {
            for (List<String> headers : List.of(
                    List.<String>of(),
                    List.of("Host: other.example"),
                    List.of(host, "Origin: http://127.0.0.1:1"),
                    List.of(host, "Origin: null"))) {
                assertThat(send(action, LABEL, headers.toArray(String[]::new)))
                        .startsWith("HTTP/1.1 403")
                        .doesNotContain("private");
            }
        }
        assertThat(desk.stored).isEmpty();
        assertThat(send("POST /text", LABEL, "Host: localhost:9000", "Origin: http://localhost:9000"))
                .contains("private question", "answer\\u202e");
    }

    @Test
    void theSecretIsNewAtEveryStartAndNoCookieIsSet() throws IOException {
        assertThat(page.address().toString()).matches("http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{32}/");
        assertThat(send("GET /", "", host))
                .startsWith("HTTP/1.1 200")
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("private", "unsafe-")
                .doesNotContainIgnoringCase("cookie");
        try (ReviewServer other = desk.serve()) {
            assertThat(other.address().getPath()).isNotEqualTo(page.address().getPath());
        }
    }

    @Test
    void aBadRequestStoresNothing() throws IOException {
        for (String body : List.of(
                "",
                "{",
                "[]",
                LABEL.replace("fail", "maybe"),
                LABEL.replace("1200", "-1"),
                LABEL.replace("1200", "1e999"),
                LABEL.replace("\"a\"", "\"b\""),
                LABEL.replace("違う", "x".repeat(10_001)))) {
            assertThat(send("POST /label", body, host)).startsWith("HTTP/1.1 400");
        }
        assertThat(send("POST /label", " ".repeat(70_000) + LABEL, host)).startsWith("HTTP/1.1 413");
        assertThat(send("GET /label", LABEL, host)).startsWith("HTTP/1.1 405");
        assertThat(desk.stored).isEmpty();
    }

    @Test
    void finishingEndsTheWaitAndClosingFreesThePort() throws Exception {
        assertThat(send("POST /finish", "{}", host)).startsWith("HTTP/1.1 200");
        page.awaitFinish();
        assertThat(send("POST /label", LABEL, host)).contains("the review has ended");
        page.close();
        assertThatThrownBy(() -> send("GET /", "", host)).isInstanceOf(ConnectException.class);
    }

    /** Over a bare socket, since an HTTP client will not let its caller choose the Host. */
    private String send(String action, String body, String... headers) throws IOException {
        URI address = page.address();
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            socket.getOutputStream()
                    .write((action.replaceFirst("/", address.getPath()) + " HTTP/1.1\r\n" + String.join("\r\n", headers)
                                    + "\r\nConnection: close\r\nContent-Length: " + body.getBytes(UTF_8).length
                                    + "\r\n\r\n" + body)
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
