package io.trialgate.cli;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Trialgate;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. */
@Command(
        name = "trialgate",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        description = "Decides whether this exact build of an LLM application may be released.",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:pass or ungated, or the command did its work",
            "1:fail",
            "2:wrong usage or input; nothing was run",
            "3:inconclusive",
            "4:it could not finish; what was done is stored"
        },
        footer = "%nStart with: trialgate init")
public final class Main {
    Main() {}

    public static void main(String[] arguments) {
        skipIdleLogging();
        openJarsMeanwhile();
        Terminal terminal = Terminal.ofProcess();
        Interruption interruption = Interruption.ofThisThread();
        interruption.exit(run(terminal, System.getenv(), arguments));
    }

    /** The first search for providers opens every jar, which can be done while the arguments are parsed. */
    private static void openJarsMeanwhile() {
        Thread opener = new Thread(() -> ClassLoader.getSystemResource("in-no-jar"), "trialgate-jars");
        opener.setDaemon(true);
        opener.start();
    }

    /** Logback takes time to start, even when it has nothing to write. */
    static void skipIdleLogging() {
        if (System.getenv("TRIALGATE_LOG") == null) {
            System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
            System.setProperty("slf4j.internal.verbosity", "WARN");
        }
    }

    /** Runs one command, and returns its exit code. */
    static int run(Terminal terminal, Map<String, String> environment, String... arguments) {
        int exit = execute(terminal, environment, arguments);
        return terminal.finish() ? exit : Exit.UNFINISHED;
    }

    private static int execute(Terminal terminal, Map<String, String> environment, String... arguments) {
        try {
            CommandLine line =
                    Commands.parserFor(arguments).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
            CommandLine.ParseResult parsed = line.parseArgs(arguments);
            if (parsed.isVersionHelpRequested()) {
                terminal.line(new Version().getVersion()[0]);
                return Exit.DONE;
            }
            CommandLine.ParseResult chosen = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
            if (chosen.isUsageHelpRequested() || parsed.isUsageHelpRequested() || !parsed.hasSubcommand()) {
                chosen.commandSpec()
                        .commandLine()
                        .getUsageMessage(CommandLine.Help.Ansi.OFF)
                        .lines()
                        .forEach(terminal::line);
                return arguments.length == 0 ? Exit.REFUSED : Exit.DONE;
            }
            return ((Subcommand) chosen.commandSpec().userObject()).execute(terminal, environment);
        } catch (ParameterException e) {
            terminal.error(usageMistake(e));
            return Exit.REFUSED;
        } catch (InvalidInputException e) {
            e.problems().forEach(problem -> terminal.error(problem.toString()));
            if (e.hasMore()) {
                terminal.error("there are more problems; mend these first");
            }
            return Exit.REFUSED;
        } catch (UncheckedIOException e) {
            terminal.error(String.valueOf(e.getMessage()));
        } catch (CancellationException e) {
            terminal.error(requireNonNullElse(e.getMessage(), "interrupted"));
        } catch (OutOfMemoryError e) {
            terminal.error("out of memory; give Java more, as in JAVA_OPTS=-Xmx2g");
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            // Left to the JVM this would exit 1, which means that the gate said no.
            terminal.error("Trialgate or a plug-in broke: " + e + "; TRIALGATE_LOG=debug shows where");
            LoggerFactory.getLogger(Main.class).debug("The command broke", e);
        }
        return Exit.UNFINISHED;
    }

    private static String usageMistake(ParameterException mistake) {
        CommandLine.Model.CommandSpec command = mistake.getCommandLine().getCommandSpec();
        String message = String.valueOf(mistake.getMessage()).replaceFirst("^Error: ", "");
        if (mistake instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String given = unmatched.getUnmatched().get(0);
            if (unmatched.isUnknownOption()) {
                message = Words.unknown("option", given, command.optionsMap().keySet());
            } else if (!command.subcommands().isEmpty()) {
                message = Words.unknown("command", given, command.subcommands().keySet());
            }
        }
        // A misplaced URI may hold a password.
        return message.replaceAll("://\\S*(@|password=)[^\\s']*", "://…") + " (see '" + command.qualifiedName()
                + " --help')";
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"trialgate " + Trialgate.version()};
        }
    }
}
