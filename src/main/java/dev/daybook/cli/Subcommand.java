package dev.daybook.cli;

import static java.util.Objects.requireNonNull;

import dev.daybook.base.DaybookException;
import dev.daybook.base.DurableFiles;
import dev.daybook.inbox.FileCompletionTracker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/** A command below {@link Daybook}. */
abstract class Subcommand implements Callable<Integer> {
    @ParentCommand
    private @Nullable Daybook parent;

    final Daybook app() {
        return requireNonNull(parent);
    }

    final void say(String message) {
        app().terminal.say(message);
    }

    final void print(String result) {
        app().terminal.out.println(result);
    }

    static void requireFile(Path file) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw DaybookException.usage(file
                    + (Files.isDirectory(file)
                            ? " is a folder. Name the files in it, as in " + file.resolve("*.csv") + "."
                            : Files.exists(file)
                                    ? " cannot be read. Check that it is a plain file, and its permissions."
                                    : " does not exist."));
        }
    }

    /** The file itself, or the files in a folder and its subfolders that are not hidden. */
    static List<Path> filesIn(Path path) {
        if (!Files.isDirectory(path)) {
            requireFile(path);
            return List.of(path);
        }
        return DurableFiles.list(path).stream()
                .filter(entry -> !FileCompletionTracker.isHidden(entry.getFileName())
                        && !(Files.isSymbolicLink(entry) && Files.isDirectory(entry)))
                .flatMap(entry -> filesIn(entry).stream())
                .toList();
    }
}
