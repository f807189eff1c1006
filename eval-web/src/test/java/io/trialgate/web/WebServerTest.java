package io.trialgate.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class WebServerTest {
    private static final Pattern LINK = Pattern.compile("<(?:a|link|script)\\b[^>]* (?:href|src)=\"([^\"#]+)");
    /** The numbered cases from c10 up have pages just like those below. */
    private static final Pattern REPETITION = Pattern.compile("case=c\\d\\d");

    @TempDir
    static Path folder;

    private static ShopStore shop;
    private static URI address;
    private static String host;

    @BeforeAll
    static void serve() throws IOException {
        shop = new ShopStore(folder);
        address = shop.server.address();
        host = "Host: " + address.getAuthority();
    }

    @AfterAll
    static void close() {
        shop.close();
    }

    @Test
    void nothingIsServedWithoutTheSecret() throws IOException {
        String secret = address.getPath().replace("/", "");
        for (String start : List.of(
                "",
                "/" + "0".repeat(32),
                "/" + secret + "0",
                "/" + secret.substring(1),
                "/x/" + secret,
                "/x/../" + secret)) {
            for (String path : List.of("/", "/files/site.css", "/runs/" + shop.bad.id())) {
                assertThat(RawHttp.send(address, "GET " + start + path, "", host))
                        .startsWith("HTTP/1.1 403")
                        .doesNotContain(secret, ShopStore.EVAL);
            }
        }
    }

    @Test
    void anotherHostOrOriginIsRefused() throws IOException {
        for (List<String> headers : List.of(
                List.of("Accept: */*"),
                List.of("Host: other.example"),
                List.of("Host: localhost.other.example"),
                List.of(host, "Origin: http://127.0.0.1:1"),
                List.of(host, "Origin: null"))) {
            assertThat(RawHttp.send(address, "GET " + address.getPath(), "", headers.toArray(String[]::new)))
                    .startsWith("HTTP/1.1 403")
                    .doesNotContain(ShopStore.EVAL);
        }
    }

    @Test
    void aPageIsOnlyRead() throws IOException {
        for (String method : List.of("POST", "PUT", "DELETE", "OPTIONS")) {
            assertThat(RawHttp.send(address, method + " " + address.getPath() + "runs/" + shop.bad.id(), "{}", host))
                    .startsWith("HTTP/1.1 405")
                    .contains("Allow: GET");
        }
        assertThat(RawHttp.send(address, "HEAD " + address.getPath(), "", host))
                .startsWith("HTTP/1.1 200")
                .contains("default-src 'none'", "frame-ancestors 'none'", "no-referrer", "nosniff", "no-store")
                .doesNotContain("unsafe-", "<html")
                .doesNotContainIgnoringCase("cookie");
    }

    @Test
    void anOddAddressIsNotFoundOrNotUnderstood() throws IOException {
        for (String path : List.of(
                "nothing",
                "runs/",
                "runs/none",
                "runs/..",
                "runs/..%2F..%2Fruns",
                "runs/%00/trials",
                "runs/%3Cimg%20src=x%3E",
                "compare?run=none&run=" + shop.bad.id(),
                "files/..%2Fweb%2Fsite.css",
                "files/WebServer.class")) {
            assertThat(RawHttp.get(address, path))
                    .as(path)
                    .startsWith("HTTP/1.1 404")
                    .doesNotContain("<img");
        }
        for (String query : List.of("page=0", "page=x", "page=99999999999", "status=odd")) {
            assertThat(RawHttp.get(address, "runs/" + shop.bad.id() + "/trials?" + query))
                    .as(query)
                    .startsWith("HTTP/1.1 400");
        }
    }

    @Test
    void everyLinkAnswersAndNoPageShowsMarkupOrWithheldTextOrWrites() throws IOException {
        Map<Path, String> before = files(folder);
        Deque<URI> unread = new ArrayDeque<>(
                List.of(address, address.resolve("compare?run=" + shop.good.id() + "&run=" + shop.bad.id())));
        Set<URI> seen = new HashSet<>(unread);
        while (!unread.isEmpty()) {
            URI page = unread.remove();
            assertThat(page.toString()).startsWith(address.toString());
            String answer = RawHttp.get(
                    address, page.toString().substring(address.toString().length()));
            assertThat(answer).as("%s", page).startsWith("HTTP/1.1 200");
            if (answer.contains("text/html")) {
                assertThat(answer).as("%s", page).doesNotContain("</main><img", "hidden-holdout", "hidden-personal");
                LINK.matcher(answer)
                        .results()
                        .map(link -> resolve(page, link))
                        .filter(link -> !link.isOpaque()
                                && !REPETITION.matcher(link.toString()).find())
                        .filter(seen::add)
                        .forEach(unread::add);
            }
        }
        assertThat(seen).hasSizeGreaterThan(50);
        assertThat(files(folder)).isEqualTo(before);
    }

    @Test
    void anEmptyStoreSaysWhatToDoAndIsNotCreated(@TempDir Path parent) throws IOException {
        try (Trialgate trialgate =
                        Trialgate.builder().store(parent.resolve("store")).build();
                WebServer server = WebServer.start(trialgate, 0)) {
            assertThat(RawHttp.get(server.address(), "")).contains("no runs yet", "trialgate run");
            assertThat(RawHttp.get(server.address(), "compare")).startsWith("HTTP/1.1 200");
            assertThat(server.address().getPath()).matches("/[0-9a-f]{32}/").isNotEqualTo(address.getPath());
        }
        assertThat(parent).isEmptyDirectory();
    }

    @Test
    void aDamagedRunSaysSoAndHidesNoOther(@TempDir Path store) throws IOException {
        try (ShopStore other = new ShopStore(store)) {
            Files.writeString(store.resolve("runs").resolve(other.bad.id()).resolve("run.json"), "{");
            assertThat(RawHttp.get(other.server.address(), "runs/" + other.bad.id()))
                    .startsWith("HTTP/1.1 500")
                    .contains("This cannot be read", "run.json");
            assertThat(RawHttp.get(other.server.address(), "")).contains(other.good.id(), other.bad.id(), "damaged");
        }
    }

    /** {@link URI#resolve} drops the path's last step before a bare query, which a browser does not. */
    private static URI resolve(URI page, MatchResult link) {
        String href = link.group(1).replace("&amp;", "&");
        return page.resolve(href.startsWith("?") ? page.getRawPath() + href : href);
    }

    private static Map<Path, String> files(Path store) throws IOException {
        Map<Path, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(store)) {
            for (Path file : all.toList()) {
                files.put(file, Files.size(file) + " " + Files.getLastModifiedTime(file));
            }
        }
        return files;
    }
}
