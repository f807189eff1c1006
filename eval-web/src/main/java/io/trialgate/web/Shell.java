package io.trialgate.web;

import gg.jte.html.HtmlContent;
import gg.jte.html.OwaspHtmlTemplateOutput;
import gg.jte.output.StringOutput;
import io.trialgate.domain.value.SafeText;
import io.trialgate.pages.Links;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What surrounds every page: its title, breadcrumbs, navigation, styles and scripts. */
final class Shell {
    record Link(String text, @Nullable String address) {}

    final Links links;
    final List<Link> crumbs = new ArrayList<>();
    final List<Link> tabs = new ArrayList<>();
    final List<String> styles = new ArrayList<>(List.of("theme.css", "page.css", "text.css", "site.css"));
    final List<String> scripts = new ArrayList<>();
    String currentTab = "";

    Shell(Links links) {
        this.links = links;
    }

    /** For a page of an eval. */
    static Shell ofEval(Links links, String eval) {
        return new Shell(links).crumb(eval, links.eval(eval));
    }

    /** For a page of a run. The tab is Decision, Trials or Review. */
    static Shell ofRun(Links links, String eval, String run, String tab) {
        Shell shell = ofEval(links, eval).crumb(run, links.run(run));
        shell.tabs.addAll(List.of(
                new Link("Decision", links.run(run)),
                new Link("Trials", links.trials(run)),
                new Link("Review", links.review(run)),
                new Link("Compare", links.compare(List.of(run))),
                new Link("History", links.eval(eval))));
        shell.currentTab = tab;
        return shell;
    }

    /** Adds a breadcrumb. Together they are also the page's title. */
    Shell crumb(String text, @Nullable String address) {
        crumbs.add(new Link(text, address));
        return this;
    }

    /** Adds a style sheet of this module or of eval-pages. */
    Shell style(String file) {
        styles.add(file);
        return this;
    }

    /** Adds a script of this module or of eval-pages, as a module. */
    Shell script(String file) {
        scripts.add(file);
        return this;
    }

    String title() {
        StringBuilder title = new StringBuilder("Trialgate");
        crumbs.forEach(crumb -> title.insert(0, crumb.text() + " · "));
        return title.toString();
    }

    /** The page, with this as its {@code main}. */
    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    Reply around(HtmlContent main) {
        StringOutput html = new StringOutput();
        JteshellGenerated.render(new OwaspHtmlTemplateOutput(html), null, this, main);
        return Reply.text(200, "text/html", SafeText.lines(html.toString()));
    }
}
