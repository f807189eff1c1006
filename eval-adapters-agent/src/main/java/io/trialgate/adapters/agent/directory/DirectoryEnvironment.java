package io.trialgate.adapters.agent.directory;

import io.trialgate.adapters.agent.fixture.Snapshots;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import java.util.List;

/** Gives every attempt its own copy of a folder. */
final class DirectoryEnvironment implements Environment {
    private final Snapshots<FolderSnapshot> snapshots;
    private final List<Spec> tools;

    DirectoryEnvironment(Options options) {
        snapshots = new Snapshots<>(options, Value::isObject, FolderSnapshot::take);
        snapshots.ofEval(options);
        tools = FileTools.DECLARED.stream()
                .map(tool -> Spec.of(tool, options.location()))
                .toList();
    }

    @Override
    public List<Spec> tools() {
        return tools;
    }

    @Override
    public boolean adopt(String name, Options tool) {
        return tools.stream().anyMatch(own -> own.get("name").text().equals(name));
    }

    @Override
    public String identify(Value fixture) {
        return snapshots.identify(fixture);
    }

    @Override
    public Instance open(Value fixture) throws Failure, InterruptedException {
        return snapshots.open(fixture, FolderSnapshot::open);
    }

    @Override
    public void close() {
        snapshots.close();
    }
}
