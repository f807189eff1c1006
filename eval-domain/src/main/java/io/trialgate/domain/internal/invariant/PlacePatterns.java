package io.trialgate.domain.internal.invariant;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;

/** Matches the places that changed against those that may. */
final class PlacePatterns {
    private static final Pattern PIECE = Pattern.compile("\\*\\*/|\\*\\*|\\*|[^*]+");

    private PlacePatterns() {}

    static boolean covers(String allowed, String place) {
        String pattern = allowed.replaceFirst("^\\./", "").replaceFirst("/$", "");
        String regex = PIECE.matcher(pattern)
                .results()
                .map(piece -> switch (piece.group()) {
                    case "**/" -> "(?:.*/)?";
                    case "**" -> ".*";
                    case "*" -> "[^/]*";
                    default -> Pattern.quote(piece.group());
                })
                .collect(joining());
        return allowed.equals(".") || allowed.equals("./") || place.matches("(?s)" + regex + "(?:/.*)?");
    }
}
