package io.trialgate.cli;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Trialgate;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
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
    private Main() {}

    public static void main(String[] arguments) {
        skipIdleLogging();
        Terminal terminal = Terminal.ofProcess();
        Interruption interruption = Interruption.ofThisThread();
        interruption.exit(run(terminal, System.getenv(), arguments));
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
            CommandLine line = commands(arguments).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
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

    /** Reading a command's annotations takes time, so only the one that is named is set up. */
    static CommandLine commands(String... arguments) {
        Map<String, Subcommand> all = new LinkedHashMap<>();
        all.put("init", new InitCommand());
        all.put("try", new TryCommand());
        all.put("run", new RunCommand());
        all.put("check", new CheckCommand());
        all.put("cases", new CasesCommand());
        all.put("list", new ListCommand());
        all.put("show", new ShowCommand());
        all.put("trials", new TrialsCommand());
        all.put("view", new ViewCommand());
        all.put("review", new ReviewCommand());
        all.put("gate", new GateCommand());
        all.put("regrade", new RegradeCommand());
        all.put("compare", new CompareCommand());
        all.put("diff", new DiffCommand());
        all.put("report", new ReportCommand());
        all.put("export", new ExportCommand());
        all.put("history", new HistoryCommand());
        all.put("agreement", new AgreementCommand());
        all.put("calibrate", new CalibrateCommand());
        all.put("promote", new PromoteCommand());
        all.put("dismiss", new DismissCommand());
        all.put("revoke", new RevokeCommand());
        all.put("verify", new VerifyCommand());
        all.put("receipt", new ReceiptCommand());
        all.put("audit", new AuditCommand());
        all.put("exposures", new ExposuresCommand());
        all.put("purge", new PurgeCommand());
        all.put("prune", new PruneCommand());
        all.put("store", new StoreCommand());
        all.put("import", new ImportCommand());
        all.put("worker", new WorkerCommand());
        all.put("attach", new AttachCommand());
        all.put("cancel", new CancelCommand());
        all.put("schema", new SchemaCommand());
        all.put("completion", new CompletionCommand());
        if (arguments.length > 0 && all.containsKey(arguments[0])) {
            all.keySet().retainAll(Set.of(arguments[0]));
        }
        CommandLine line = new CommandLine(new Main());
        // A method reference to CommandLine would keep that large class out of Java 17's class data.
        for (Map.Entry<String, Subcommand> command : all.entrySet()) {
            line.addSubcommand(command.getKey(), command.getValue());
        }
        return line;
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
