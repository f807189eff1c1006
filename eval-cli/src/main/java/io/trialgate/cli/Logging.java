package io.trialgate.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.spi.ContextAwareBase;

/** Logs to standard error at the level in {@code TRIALGATE_LOG}, and by default not at all. Found by Logback. */
public final class Logging extends ContextAwareBase implements Configurator {
    @Override
    public ExecutionStatus configure(LoggerContext logging) {
        Level level = Level.toLevel(System.getenv("TRIALGATE_LOG"), Level.OFF);
        logging.getLogger("ROOT").setLevel(level);
        // The HTTP, gRPC and MCP clients log whole requests, keys included.
        logging.getLogger("io.grpc").setLevel(Level.OFF);
        logging.getLogger("io.modelcontextprotocol").setLevel(Level.OFF);
        logging.getLogger("org.apache.hc").setLevel(Level.OFF);
        if (level.toInt() != Level.OFF_INT) {
            PatternLayoutEncoder lines = new PatternLayoutEncoder();
            lines.setContext(logging);
            lines.setPattern("%level %logger{0}: %message%n");
            lines.start();
            ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
            console.setContext(logging);
            console.setTarget("System.err");
            console.setEncoder(lines);
            console.start();
            logging.getLogger("ROOT").addAppender(console);
        }
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }
}
