package io.trialgate.adapters.agent.server;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.trialgate.adapters.agent.directory.FolderSnapshot;
import io.trialgate.adapters.agent.fixture.FileDigest;
import io.trialgate.adapters.agent.fixture.Fixture;
import io.trialgate.adapters.agent.fixture.Snapshots;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A server's initial state: a file, a folder, JSON that becomes a file, or nothing. */
sealed interface ServerFixture extends Snapshots.Snapshot {
    /** Makes a copy inside an empty folder, and returns the copy. */
    Path copyInto(Path folder) throws IOException;

    static boolean isContent(Value written) {
        return written.isObject() || written.isList();
    }

    static ServerFixture take(Fixture fixture, Path folder) throws IOException {
        Path source = fixture.path();
        if (source == null && fixture.content().isMissing()) {
            return new None();
        } else if (source == null) {
            return new OfFile(
                    Files.writeString(folder.resolve("fixture.json"), Json.write(fixture.content())),
                    Sha256.of(fixture.content()));
        } else if (Files.isDirectory(source)) {
            return new OfFolder(FolderSnapshot.take(fixture, folder));
        }
        checkArgument(Files.isRegularFile(source), "%s is neither a file nor a folder", source);
        checkArgument(Files.size(source) <= OfFile.MAX_SIZE, "%s is larger than the limit of 2 GB", source);
        Path copy = folder.resolve(requireNonNull(source.getFileName()));
        // From a stream, so that the copy of a read-only file can be written to.
        try (InputStream in = Files.newInputStream(source)) {
            Files.copy(in, copy);
        }
        return new OfFile(copy, FileDigest.of(copy));
    }

    record OfFile(Path file, String digest) implements ServerFixture {
        private static final long MAX_SIZE = 2L << 30;

        @Override
        public Path copyInto(Path folder) throws IOException {
            return Files.copy(file, folder.resolve(requireNonNull(file.getFileName())));
        }
    }

    record OfFolder(FolderSnapshot snapshot) implements ServerFixture {
        @Override
        public String digest() {
            return snapshot.digest();
        }

        @Override
        public Path copyInto(Path folder) throws IOException {
            return snapshot.copyInto(folder);
        }
    }

    /** Its copy is an empty folder, for a command that asks for one. */
    record None() implements ServerFixture {
        @Override
        public String digest() {
            return Sha256.of(Value.NULL);
        }

        @Override
        public Path copyInto(Path folder) throws IOException {
            return Files.createDirectory(folder.resolve("work"));
        }
    }
}
