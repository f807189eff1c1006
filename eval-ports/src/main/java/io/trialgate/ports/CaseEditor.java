package io.trialgate.ports;

import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.nio.file.Path;
import java.util.List;

/**
 * Prepares changes to the cases of an eval file, and leaves all else in the user's files as it is. Fields are given by
 * their own names, and are written where the suite's {@code map} finds them. Whatever cannot be done safely is an
 * {@link InvalidInputException}, whose message holds no text of a case. It has no provider: list the one that is
 * installed under this interface's name.
 */
public interface CaseEditor {
    Draft add(Path eval, String suite, Value fields);

    /** Moves every row of a case, with its other columns. {@code fields} are all that the case is to have. */
    Draft move(Path eval, String from, String id, String to, Value fields);

    /** Sets these fields in every row of a case. */
    Draft set(Path eval, String suite, String id, Value fields);

    /** A change that is not made yet. Closing it removes its temporary files. */
    interface Draft extends AutoCloseable {
        /**
         * Is given the attachments of the case that is added or moved, before it is loaded. Its fields name each as a file in the folder
         * {@link Attachments#FOLDER}.
         */
        default void attach(List<Attachment> attachments) {}

        /** The eval's {@code suites}, such that loading them gives the cases as they would be. */
        Spec suites();

        /** Replaces each file in one step, the one that gains a case first, and returns them in that order. */
        List<Path> commit();

        @Override
        void close();
    }
}
