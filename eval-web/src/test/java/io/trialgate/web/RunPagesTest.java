package io.trialgate.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.pages.Links;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunPagesTest {
    private static final Pattern CASE = Pattern.compile("class=\"case\"[^>]*><small>[^<]*</small>([^<]*)");

    private static ShopStore shop;

    @BeforeAll
    static void serve(@TempDir Path folder) throws IOException {
        shop = new ShopStore(folder);
    }

    @AfterAll
    static void close() {
        shop.close();
    }

    @Test
    void aRunLinksToItsBaselineItsPromotionAndTheTrialsBehindAReason() throws IOException {
        assertThat(get("runs/" + shop.bad.id()))
                .contains(
                        "/runs/" + shop.good.id() + "\"",
                        "/compare?run=" + shop.good.id() + "&amp;run=" + shop.bad.id(),
                        "/trials?status=failing&amp;suite=faq",
                        "/trials?status=regressed&amp;suite=faq",
                        "/trials?suite=faq&amp;case=c1\"");
        assertThat(get("runs/" + shop.good.id())).contains("/promotions/1");
    }

    @Test
    void everyRegressedCaseIsOnSomePageWithBothOutputs() throws IOException {
        String first = trials("status", "regressed", "suite", "faq");
        String last = trials("status", "regressed", "suite", "faq", "page", "3");
        assertThat(cases(first)).hasSize(25).doesNotContainAnyElementsOf(cases(last));
        assertThat(cases(last)).hasSize(10);
        assertThat(first).contains("href=\"?status=regressed&amp;suite=faq&amp;page=2\"");
        assertThat(last).contains("right: q119", "wrong: q119").doesNotContain("page=4");
    }

    @Test
    void filtersAndSearchNarrowTheTrials() throws IOException {
        assertThat(cases(trials("q", "WRONG: q117"))).containsExactly("c117");
        assertThat(trials("q", "q117")).contains("<b>regressed</b>", "right: q117");
        assertThat(cases(trials("case", "c1"))).containsExactly("c1");
        assertThat(cases(trials("case", ShopStore.ODD_ID))).hasSize(1);
        assertThat(cases(trials("tag", ShopStore.MARKUP))).hasSize(1);
        assertThat(cases(trials("status", "passed", "page", "3"))).hasSize(10);
        assertThat(trials("page", "2000000000")).contains("No trial");
    }

    @Test
    void searchDoesNotRevealWithheldText() throws IOException {
        assertThat(cases(trials("q", "hidden"))).isEmpty();
        assertThat(cases(trials("suite", "unseen"))).containsExactly("h");
    }

    @Test
    void aComparisonsPagesHoldEveryCaseOnce() throws IOException {
        List<String> all = new ArrayList<>();
        for (int page = 1; page <= 5; page++) {
            all.addAll(cases(get("compare?run=" + shop.good.id() + "&run=" + shop.bad.id() + "&page=" + page)));
        }
        assertThat(all).hasSize(124).doesNotHaveDuplicates();
        assertThat(all.indexOf("c119")).as("disagreements come first").isLessThan(all.indexOf("c0"));
    }

    private static String trials(String... filters) throws IOException {
        return get("runs/" + shop.bad.id() + "/trials" + Links.query(filters));
    }

    private static String get(String path) throws IOException {
        String answer = RawHttp.get(shop.server.address(), path);
        assertThat(answer).startsWith("HTTP/1.1 200");
        return answer;
    }

    private static List<String> cases(String page) {
        return CASE.matcher(page).results().map(found -> found.group(1)).toList();
    }
}
