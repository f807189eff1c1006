package io.trialgate.runtime;

import com.google.common.collect.Lists;
import io.trialgate.ports.Timeline;
import io.trialgate.ports.Timeline.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** Turns a listed run into what a history draws. */
final class TimelineEntries {
    private TimelineEntries() {}

    static Timeline.Entry of(History.Listed listed, Instant now, ToLongFunction<Promotion> numbers) {
        Run run = listed.run();
        return new Timeline.Entry(
                run.id(),
                run.started(),
                run.details(),
                run.manifest(),
                run.outcome(),
                run.stopped().isEmpty(),
                Lists.reverse(listed.promotions()).stream()
                        .flatMap(each -> events(each, numbers.applyAsLong(each), now).stream())
                        .toList());
    }

    private static List<Event> events(Promotion promotion, long number, Instant now) {
        Optional<Promotion.Overruling> override = promotion.override();
        String terms = override.map(each -> "override until " + each.expires() + ", " + each.reason())
                .orElse("");
        List<Event> events = new ArrayList<>();
        events.add(new Event(Event.Kind.PROMOTED, number, promotion.at(), promotion.approver(), terms));
        promotion
                .revocation()
                .map(by -> new Event(Event.Kind.REVOKED, number, by.at(), by.by(), by.reason()))
                .or(() -> override.filter(unused -> promotion.lapse(now).isPresent())
                        .map(each -> new Event(Event.Kind.EXPIRED, number, each.expires(), "", "")))
                .ifPresent(events::add);
        return events;
    }
}
