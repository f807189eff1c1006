package io.trialgate.runtime.internal.calibrate;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the judge that a user means, among those of several suites. */
public final class JudgeChoice<T> {
    private record Offer<T>(String suite, String name, String digest, T judge) {
        String fullName() {
            return suite + "/" + name;
        }
    }

    private final List<Offer<T>> offers = new ArrayList<>();

    public void offer(String suite, String name, String digest, T judge) {
        offers.add(new Offer<>(suite, name, digest, judge));
    }

    /** One judge, as each suite that has it offered it. The name is {@code name}, {@code suite/name} or null for any. */
    public List<T> pick(@Nullable String name) {
        List<Offer<T>> named = offers.stream()
                .filter(offer -> name == null || name.equals(offer.name) || name.equals(offer.fullName()))
                .toList();
        if (offers.isEmpty()) {
            throw new InvalidInputException(
                    "no suite has a grader that asks a model, so there is no judge to calibrate");
        } else if (named.isEmpty()) {
            throw new InvalidInputException(Words.unknown(
                    "judge",
                    requireNonNull(name),
                    offers.stream().map(Offer::name).distinct().toList()));
        } else if (named.stream().map(Offer::digest).distinct().count() > 1
                || named.get(0).digest.isEmpty()) {
            List<String> names = named.stream().map(Offer::fullName).distinct().toList();
            throw new InvalidInputException(
                    names.size() == 1
                            ? "the cases have different judges named " + names.get(0)
                                    + "; only one that they share can be calibrated"
                            : "there are several judges; name the grader as one of " + String.join(", ", names));
        }
        return named.stream().map(Offer::judge).toList();
    }
}
