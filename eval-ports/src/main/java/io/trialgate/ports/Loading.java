package io.trialgate.ports;

import io.trialgate.domain.value.Spec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * The surroundings in which options are read.
 *
 * @param folder what paths are relative to
 * @param trusted false for options that come from a data file
 * @param answerFiles where readers note each file of cases, recorded outputs or fixtures, which a sandbox then hides
 * @param judges finds the judge of the grader that some options are for
 * @param embeddings finds its embedding model
 */
public record Loading(
        Plugins plugins,
        Path folder,
        boolean trusted,
        Problems problems,
        EnvironmentVariables variables,
        Set<Path> answerFiles,
        Function<Options, Judge> judges,
        Function<Options, Judge> embeddings) {
    /** What the name of a resource starts with, where options take a path. */
    public static final String CLASS_PATH = "classpath:";

    public Loading(Plugins plugins, Path folder, boolean trusted, Problems problems, EnvironmentVariables variables) {
        this(
                plugins,
                folder,
                trusted,
                problems,
                variables,
                ConcurrentHashMap.newKeySet(),
                lacking("a 'judge'"),
                lacking("an 'embedding'"));
    }

    private static Function<Options, Judge> lacking(String block) {
        return grader -> {
            throw new InvalidInputException(
                    grader.location(), "a grader that asks a model needs an eval with " + block);
        };
    }

    /** With this process's environment variables. */
    public Loading(Plugins plugins, Path folder, boolean trusted, Problems problems) {
        this(plugins, folder, trusted, problems, new EnvironmentVariables(System.getenv()));
    }

    /** The installed plug-ins and the working folder. */
    public static Loading defaults() {
        return of(Plugins.installed());
    }

    /** These plug-ins and the working folder. */
    public static Loading of(Plugins plugins) {
        return new Loading(plugins, Path.of(""), true, new Problems());
    }

    /** The same surroundings, for the graders that cases bring. */
    public Loading forCases(boolean trusted, Problems problems) {
        return new Loading(plugins, folder, trusted, problems, variables, answerFiles, judges, embeddings);
    }

    public Loading withJudges(Function<Options, Judge> judges) {
        return new Loading(plugins, folder, trusted, problems, variables, answerFiles, judges, embeddings);
    }

    public Loading withEmbeddings(Function<Options, Judge> embeddings) {
        return new Loading(plugins, folder, trusted, problems, variables, answerFiles, judges, embeddings);
    }

    /**
     * Builds something from a spec and then reports the keys that nobody read.
     *
     * @return empty if building was refused; the problems then say why
     */
    public <T> Optional<T> read(Spec spec, Function<Options, T> build) {
        return new Options(spec, this).use(build);
    }

    /** Like {@link #read}, but throws {@link InvalidInputException} if there is any problem. */
    public <T> T require(Spec spec, Function<Options, T> build) {
        Optional<T> built = read(spec, build);
        problems.check();
        return built.orElseThrow();
    }

    /** A path as options wrote it. In trusted options, {@code classpath:} starts the name of a resource. */
    Path resolve(String written) {
        if (trusted && written.startsWith(CLASS_PATH)) {
            return plugins.resource(written.substring(CLASS_PATH.length()));
        }
        Path path = folder.resolve(written);
        if (!trusted && !isInFolder(path)) {
            throw new IllegalArgumentException("a data file can only name files in the eval's folder");
        }
        return path;
    }

    /** A link is judged by where it leads. */
    private boolean isInFolder(Path path) {
        try {
            return path.toRealPath().startsWith(folder.toRealPath());
        } catch (IOException missing) {
            return path.toAbsolutePath()
                    .normalize()
                    .startsWith(folder.toAbsolutePath().normalize());
        }
    }
}
