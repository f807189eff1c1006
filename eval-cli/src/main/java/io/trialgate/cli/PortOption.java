package io.trialgate.cli;

import io.trialgate.ports.InvalidInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine.Option;

/** The port of a command that serves pages. */
final class PortOption {
    @Option(names = "--port", paramLabel = "N", description = "The port on loopback. Default: any free one.")
    int port;

    int number() {
        check();
        return port;
    }

    void check() {
        if (port < 0 || port > 65_535) {
            throw new InvalidInputException("a port is from 0 to 65535, not " + port);
        }
    }

    static UncheckedIOException cannotServe(IOException cause) {
        return new UncheckedIOException("cannot serve the page: " + cause.getMessage() + "; try another --port", cause);
    }
}
