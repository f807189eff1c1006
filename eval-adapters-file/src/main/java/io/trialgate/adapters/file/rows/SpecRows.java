package io.trialgate.adapters.file.rows;

import io.trialgate.domain.value.Spec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The items of a list that was written in YAML. */
final class SpecRows extends ParsedRows {
    private final List<Spec> items;
    private final List<String> path;
    private int next;

    SpecRows(Spec list) {
        this(list, List.of());
    }

    private SpecRows(Spec list, List<String> path) {
        super(list.value().items().size());
        items = list.oneOrMany();
        this.path = path;
    }

    static SpecRows within(Spec document, String wanted) {
        if (!document.value().isObject()) {
            return new SpecRows(document);
        }
        List<String> lists = new ArrayList<>();
        document.value().fields().forEach((key, value) -> {
            JsonRows.refuseSetting(key, document.get(key).location());
            if (value.get(0).isObject()) {
                lists.add(key);
            }
        });
        String key = JsonRows.chooseList(lists, wanted, document.location());
        return new SpecRows(document.get(key), List.of(key));
    }

    @Override
    @Nullable
    Row read() {
        if (next == items.size()) {
            return null;
        }
        Spec item = items.get(next++);
        return new Row(item.value(), item.location(), false, item);
    }

    @Override
    long position() {
        return next;
    }

    @Override
    public void close() {}

    @Override
    public List<String> path() {
        return path;
    }
}
