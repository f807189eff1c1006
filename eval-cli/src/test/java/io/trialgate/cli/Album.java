package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.message.Attachment;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A folder of made-up images and evals, with a store beside them. */
record Album(Path folder) {
    static final Identity ONE = Identity.of("version", "1");

    /** Answers with the words in its task's attachments. */
    static final Target READER = Target.of(task -> wordsIn(task.attachments()));

    /** Starts like a PNG file, and goes on with a word by which a test knows it. */
    static byte[] png(String word) {
        return ("\u0089PNG\r\n\u001a\n" + word).getBytes(StandardCharsets.ISO_8859_1);
    }

    static String dataUrl(String word) {
        return "data:image/png;base64," + Base64.getEncoder().encodeToString(png(word));
    }

    static String wordsIn(List<Attachment> attachments) {
        StringJoiner words = new StringJoiner(" ");
        for (Attachment each : attachments) {
            try {
                words.add(new String(each.bytes(), StandardCharsets.ISO_8859_1).substring(8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return words.toString();
    }

    /** A model that declares every feature. */
    static Model seeing(Model model) {
        return new Model() {
            @Override
            public Reply complete(Request request) throws Failure, InterruptedException {
                return model.complete(request);
            }

            @Override
            public Set<Feature> features() {
                return EnumSet.allOf(Feature.class);
            }
        };
    }

    /** Writes an image at each path, with the file's own name as its word. */
    void images(String... paths) throws IOException {
        for (String path : paths) {
            write(path + ".png", png(path.substring(path.lastIndexOf('/') + 1)));
        }
    }

    Path write(String path, String text) throws IOException {
        return write(path, text.getBytes(StandardCharsets.UTF_8));
    }

    Path write(String path, byte[] content) throws IOException {
        Path file = folder.resolve(path);
        Files.createDirectories(file.getParent());
        return Files.write(file, content);
    }

    Eval.Builder eval(String yaml) throws IOException {
        return Eval.from(write("eval.yaml", "name: e\n" + yaml));
    }

    Trialgate open() {
        return Trialgate.builder().store(folder.resolve("store")).build();
    }

    /** Runs a command, in which {@code @} stands for the folder, and returns all that it printed. */
    String type(int exit, String line) {
        Typed typed = Typed.command(
                folder.resolve("store"), false, line.replace("@", folder + "/").split(" ", -1));
        assertThat(typed.exit()).as(line + "\n" + typed.out() + typed.err()).isEqualTo(exit);
        return typed.out() + typed.err();
    }

    /** The words of the images anywhere under a subfolder, sorted. */
    List<String> imagesUnder(String subfolder) throws IOException {
        List<String> words = new ArrayList<>();
        try (Stream<Path> all = Files.walk(folder.resolve(subfolder))) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                String content = Files.readString(file, StandardCharsets.ISO_8859_1);
                if (content.startsWith("\u0089PNG")) {
                    words.add(content.substring(8));
                }
            }
        }
        return words.stream().sorted().toList();
    }
}
