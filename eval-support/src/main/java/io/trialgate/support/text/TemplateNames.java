package io.trialgate.support.text;

import com.samskivert.mustache.Mustache;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Notes the names that a template's variables and sections start with. */
final class TemplateNames implements Mustache.Visitor {
    /** A placeholder as Python's format strings, LangChain, Spring AI and shells write one. */
    private static final Pattern SINGLE_BRACES = Pattern.compile("\\{([\\p{L}_][\\p{L}\\d_]*+)}");

    private final Set<String> names = new HashSet<>();
    private final Set<String> inSingleBraces = new HashSet<>();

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
        visitVariable(name);
        return true;
    }

    @Override
    public boolean visitInvertedSection(String name) {
        return true;
    }

    @Override
    public boolean visitInclude(String name) {
        return false;
    }
}
