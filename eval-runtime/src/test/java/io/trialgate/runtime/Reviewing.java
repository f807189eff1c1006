package io.trialgate.runtime;

import io.trialgate.domain.Case;
import io.trialgate.domain.review.ReviewItem;
import io.trialgate.domain.value.Spec;
import io.trialgate.grader.deterministic.Graders;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Evals that wait for people, and people who label them. */
final class Reviewing {
    static final Spec HUMAN = Graders.human("Is it polite?");

    private Reviewing() {}

    /** Cases whose ids are their inputs. */
    static Suite waiting(String... inputs) {
        return Suite.regression("s").cases(cases(inputs)).grader(HUMAN);
    }

    static List<Case> cases(String... inputs) {
        return Stream.of(inputs).map(input -> Case.of(input, input, "key")).toList();
    }

    static List<ReviewItem> items(ReviewSession desk) {
        return Stream.iterate(
                        desk.next(""),
                        Optional::isPresent,
                        item -> desk.next(item.orElseThrow().key()))
                .map(Optional::orElseThrow)
                .toList();
    }

    static List<String> outputs(ReviewItem item) {
        return item.parts().stream()
                .filter(part -> part.kind() == ReviewItem.Kind.OUTPUT)
                .map(part -> part.content().text())
                .toList();
    }

    /** Labels the whole pile, and fails the outputs that are named. */
    static void label(Reviews reviews, ReviewOptions options, String... failing) {
        ReviewSession desk = reviews.pile(options).desk();
        for (ReviewItem item : items(desk)) {
            boolean fails = List.of(failing).contains(outputs(item).get(0));
            desk.label(
                    item.key(),
                    fails ? ReviewItem.Choice.FAIL : ReviewItem.Choice.PASS,
                    fails ? "too curt" : "",
                    Duration.ofSeconds(3));
        }
    }
}
