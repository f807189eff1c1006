package io.trialgate.adapters.agent.sqlite;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One statement of a script. The driver runs only the first of several, and does not tell the names of parameters.
 *
 * @param tokens without spaces and comments
 */
record SqlStatement(String text, int line, List<String> tokens) {
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)(\\s++|--[^\\n]*+|/\\*.*?(?:\\*/|\\z))|[xX]?(?:'[^']*+'?)++|(?:\"[^\"]*+\"?)++|(?:`[^`]*+`?)++"
                    + "|\\[[^]]*+]?|[:@#]?[\\w$\\P{ASCII}]++|.");

    /** Passes on each statement in turn, so that a long script is never held as tokens. */
    static void split(String script, Consumer<SqlStatement> each) {
        checkArgument(script.indexOf(0) < 0, "it holds a NUL character, so it is not SQL");
        List<String> tokens = new ArrayList<>();
        int start = 0;
        int line = 1;
        for (Matcher token = TOKEN.matcher(script); token.find(); ) {
            if (token.start(1) >= 0) {
                continue;
            }
            if (tokens.isEmpty()) {
                for (; start < token.start(); start++) {
                    line += script.charAt(start) == '\n' ? 1 : 0;
                }
            }
            if (!token.group().equals(";") || isInTrigger(tokens)) {
                tokens.add(token.group());
            } else if (!tokens.isEmpty()) {
                each.accept(new SqlStatement(script.substring(start, token.start()), line, tokens));
                tokens = new ArrayList<>();
            }
        }
        if (!tokens.isEmpty()) {
            each.accept(new SqlStatement(script.substring(start), line, tokens));
        }
    }

    /** A trigger's body has semicolons of its own, and ends with {@code ; END}. */
    private static boolean isInTrigger(List<String> tokens) {
        return word(tokens, 0).equals("CREATE")
                && word(tokens, word(tokens, 1).startsWith("TEMP") ? 2 : 1).equals("TRIGGER")
                && !(word(tokens, tokens.size() - 1).equals("END")
                        && word(tokens, tokens.size() - 2).equals(";"));
    }

    private static String word(List<String> tokens, int index) {
        return index < tokens.size() ? tokens.get(index).toUpperCase(Locale.ROOT) : "";
    }

    /** The first word, in capitals. */
    String verb() {
        return word(tokens, 0);
    }

    boolean changesSchema() {
        return verb().equals("CREATE") || dropsOrAlters();
    }

    /** True if the statement can remove or alter a table that exists. */
    boolean dropsOrAlters() {
        return verb().equals("DROP") || verb().equals("ALTER");
    }

    /** The parameters, with their signs, in the order in which SQLite numbers them. */
    List<String> parameters() {
        return tokens.stream()
                .filter(token -> ":@#$?".indexOf(token.charAt(0)) >= 0)
                .distinct()
                .toList();
    }

    /** Refuses what would reach beyond the database. The connection forbids it too, but in obscure words. */
    void requireContained() {
        checkArgument(
                !verb().equals("ATTACH") && !(verb().equals("VACUUM") && mentions("INTO")),
                "ATTACH and VACUUM INTO are not allowed, since they reach other files");
        checkArgument(
                !(verb().equals("PRAGMA") && (mentions("temp_store_directory") || mentions("data_store_directory"))),
                "a PRAGMA cannot name a folder");
        for (int i = 1; i < tokens.size(); i++) {
            checkArgument(
                    !(tokens.get(i).equals("(") && tokens.get(i - 1).equalsIgnoreCase("load_extension")),
                    "extensions cannot be loaded");
        }
    }

    private boolean mentions(String name) {
        return tokens.stream().anyMatch(token -> token.replaceAll("\\W", "").equalsIgnoreCase(name));
    }
}
