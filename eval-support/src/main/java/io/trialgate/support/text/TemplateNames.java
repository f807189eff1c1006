package io.trialgate.support.text;

import com.samskivert.mustache.Mustache;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Notes the names that a template's variables and sections start with. */
final class TemplateNames implements Mustache.Visitor {
    /** A placeholder as Python's format strings, LangChain, Spring AI and shells write one. */
    private static final Pattern SINGLE_BRACES = Pattern.compile("\\{([\\p{L}_][\\p{L}\\d_]*+)}");

    private static final Pattern VARIABLE = Pattern.compile("\\{\\{\\s*+([^{}\\s]++)\\s*+}}");

    private final Set<String> names = new HashSet<>();
    private final Set<String> inSingleBraces = new HashSet<>();
    private boolean hasSections;

    boolean hasSections() {
        return hasSections;
    }

    /** The first variable of the {@code typed} template that stands in this text too, spelt the same. */
    Optional<String> tagIn(String text, String typed) {
        return VARIABLE.matcher(text)
                .results()
                .filter(tag -> contains(tag.group(1)) && typed.contains(tag.group()))
                .map(MatchResult::group)
                .findFirst();
    }

    boolean contains(String name) {
        return names.contains(name);
    }

    boolean isInSingleBraces(String name) {
        return inSingleBraces.contains(name);
    }

    @Override
    public void visitText(String text) {
        SINGLE_BRACES.matcher(text).results().forEach(found -> inSingleBraces.add(found.group(1)));
    }

    @Override
    public void visitVariable(String name) {
        names.add(name);
        names.add(name.replaceFirst("\\..*", ""));
    }

    @Override
    public boolean visitSection(String name) {
        hasSections = true;
        visitVariable(name);
        return true;
    }

    @Override
    public boolean visitInvertedSection(String name) {
        hasSections = true;
        return true;
    }

    @Override
    public boolean visitInclude(String name) {
        return false;
    }
}
