package io.trialgate.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.UsageMessageSpec;

/** The commands, in the groups in which the help lists them. Each is named as its class is. */
final class Commands {
    private record Group(String heading, List<Class<? extends Subcommand>> commands) {}

    private static final List<Group> GROUPS = List.of(
            new Group(
                    "Experiment",
                    List.of(InitCommand.class, TryCommand.class, CompareCommand.class, ImportCommand.class)),
            new Group("Run an eval", List.of(RunCommand.class, RegradeCommand.class, GateCommand.class)),
            new Group(
                    "Read results",
                    List.of(
                            ViewCommand.class,
                            ListCommand.class,
                            ShowCommand.class,
                            TrialsCommand.class,
                            DiffCommand.class,
                            ReportCommand.class,
                            HistoryCommand.class,
                            ExportCommand.class)),
            new Group(
                    "Improve the eval",
                    List.of(
                            CheckCommand.class,
                            CasesCommand.class,
                            ReviewCommand.class,
                            CalibrateCommand.class,
                            AgreementCommand.class,
                            ExposuresCommand.class)),
            new Group(
                    "Release a build",
                    List.of(
                            PromoteCommand.class,
                            ReceiptCommand.class,
                            VerifyCommand.class,
                            RevokeCommand.class,
                            DismissCommand.class,
                            AuditCommand.class)),
            new Group("Keep the store", List.of(PruneCommand.class, PurgeCommand.class, StoreCommand.class)),
            new Group(
                    "Run on several machines", List.of(WorkerCommand.class, AttachCommand.class, CancelCommand.class)),
            new Group("Set up tools", List.of(SchemaCommand.class, CompletionCommand.class)));

    private Commands() {}

    /** Reading a command's annotations takes time, so only those that these arguments need are set up. */
    static CommandLine parserFor(String... arguments) {
        Map<String, Class<? extends Subcommand>> needed = new LinkedHashMap<>();
        for (Group group : GROUPS) {
            for (Class<? extends Subcommand> command : group.commands) {
                needed.put(nameOf(command), command);
            }
        }
        if (arguments.length > 0
                && (needed.containsKey(arguments[0]) || List.of(arguments).equals(List.of("--version")))) {
            needed.keySet().retainAll(List.of(arguments[0]));
        }
        CommandLine line = new CommandLine(new Main());
        // A method reference to CommandLine would keep that large class out of Java 17's class data.
        for (Map.Entry<String, Class<? extends Subcommand>> command : needed.entrySet()) {
            line.addSubcommand(command.getKey(), command.getValue());
        }
        line.getHelpSectionMap().remove(UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING);
        line.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, new GroupedList());
        return line;
    }

    private static String nameOf(Class<? extends Subcommand> command) {
        return command.getSimpleName().replace("Command", "").toLowerCase(Locale.ROOT);
    }

    private static final class GroupedList implements CommandLine.IHelpSectionRenderer {
        @Override
        public String render(Help help) {
            StringBuilder text = new StringBuilder();
            for (Group group : GROUPS) {
                Map<String, Help> listed = new LinkedHashMap<>(help.subcommands());
                listed.keySet()
                        .retainAll(group.commands.stream().map(Commands::nameOf).toList());
                if (!listed.isEmpty()) {
                    text.append('\n').append(group.heading).append(":\n").append(help.commandList(listed));
                }
            }
            return text.toString();
        }
    }
}
