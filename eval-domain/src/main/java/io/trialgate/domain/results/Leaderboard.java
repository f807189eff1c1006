package io.trialgate.domain.results;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.results.Standing.Place;
import io.trialgate.domain.value.Words;
import java.util.List;

/**
 * Variants side by side, and which of them lead.
 *
 * @param standings in the order in which the variants were given
 * @param cases how many cases every variant has, with the same content and graders; only these are compared
 * @param notes what was left out of the comparison and why, and what else the runs did not have in common
 */
public record Leaderboard(List<Standing> standings, long cases, List<String> notes) {
    private static final int MAX_NAMED = 6;

    public Leaderboard {
        standings = List.copyOf(standings);
        notes = List.copyOf(notes);
    }

    /** The variants that have no critical failure and are not shown to be worse than the best, with the undecided ones. */
    public List<Standing> leaders() {
        return standings.stream().filter(each -> each.place().isAmongLeaders()).toList();
    }

    /** One sentence on who leads, or on why that cannot be said. */
    public String conclusion() {
        List<Standing> leaders = leaders();
        if (cases == 0) {
            return "No leader: these runs share no case that was graded alike.";
        } else if (leaders.isEmpty()) {
            return "No leader: every variant has a critical failure.";
        } else if (leaders.stream().anyMatch(each -> each.place() == Place.UNDECIDED)) {
            return "Undecided: unresolved trials could change who leads. Not ruled out: " + names(leaders) + ".";
        } else if (leaders.size() == 1) {
            return "Leader: " + names(leaders) + ".";
        }
        String cannotTell = Words.count(cases, "case") + " cannot tell ";
        return leaders.size() == standings.size()
                ? "No clear leader: " + cannotTell + "these " + leaders.size() + " variants apart."
                : "Leaders: " + names(leaders) + ". " + cannotTell + "them apart.";
    }

    /** The best come first, so that they are never among those left out. */
    private static String names(List<Standing> variants) {
        return variants.stream()
                        .sorted(Standing.BY_RANK)
                        .limit(MAX_NAMED)
                        .map(Standing::label)
                        .collect(joining("; "))
                + (variants.size() > MAX_NAMED ? "; and " + (variants.size() - MAX_NAMED) + " more" : "");
    }
}
