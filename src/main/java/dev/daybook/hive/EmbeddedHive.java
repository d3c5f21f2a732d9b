package dev.daybook.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.daybook.base.DaybookException;
import dev.daybook.base.DurableFiles;
import dev.daybook.base.ProcessLock;
import dev.daybook.config.Home;
import dev.daybook.hive.server.HiveServerMain;
import dev.daybook.hive.server.ServerFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** This process's handle on the home's shared embedded server. It starts the server whenever none is running. */
public final class EmbeddedHive implements AutoCloseable {
    public static final List<String> OPENED_PACKAGES = List.of(
            "java.net",
            "java.lang",
            "java.lang.reflect",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "java.util.regex",
            "java.io",
            "java.nio",
            "java.time",
            "sun.nio.ch");

    private final Home home;
    private final ZoneId timezone;
    private final ServerFiles files;
    private @Nullable ProcessLock share;
    private @Nullable Process child;

    public EmbeddedHive(Home home, ZoneId timezone) {
        this.home = home;
        this.timezone = timezone;
        this.files = new ServerFiles(home.embeddedHive());
    }

    public ServerFiles files() {
        return files;
    }

    /** Starts the server unless it is running, without waiting for it. */
    public synchronized void launch() throws IOException {
        if (share == null) {
            share = ProcessLock.awaitShared(files.usersLock());
        }
        if (child != null && child.isAlive()) {
            return;
        }
        Optional<ProcessLock> noServer = ProcessLock.tryShared(files.serverLock());
        if (noServer.isPresent()) {
            try {
                // The port file is stale: a killed server left it, or it was copied and names another home's server.
                Files.deleteIfExists(files.port());
            } finally {
                noServer.get().close();
            }
            child = spawn();
        }
    }

    /** Waits until the server answers. */
    public String awaitUrl(BooleanSupplier stopped) throws IOException {
        launch();
        while (!stopped.getAsBoolean()) {
            try {
                return "jdbc:hive2://127.0.0.1:" + Files.readString(files.port()) + "/";
            } catch (NoSuchFileException starting) {
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(25));
                failIfChildFailed();
                launch();
            }
        }
        throw DaybookException.stopped();
    }

    public String password() throws IOException {
        return Files.readString(files.password()).strip();
    }

    private synchronized void failIfChildFailed() throws IOException {
        if (child != null && !child.isAlive() && child.exitValue() != 0) {
            child = null;
            String lastLine = new String(Files.readAllBytes(home.log("hive.out")), UTF_8)
                    .lines()
                    .reduce((earlier, later) -> later)
                    .orElse("it was killed");
            throw DaybookException.unavailable("The embedded Hive did not start ("
                    + StringUtils.abbreviate(lastLine, 300) + "). See " + home.log("hive.log") + ".");
        }
    }

    private Process spawn() throws IOException {
        Path scratch = Files.createDirectories(files.scratch());
        Files.createDirectories(DurableFiles.folderOf(home.log("hive.out")));
        // Ctrl-C and a closed terminal signal a whole process group, but other commands may be using the server.
        List<String> command =
                new ArrayList<>(List.of("/bin/sh", "-c", "trap '' INT HUP; exec \"$@\"", "daybook-hive"));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        OPENED_PACKAGES.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(List.of(
                "-Xmx2g",
                "-XX:+UseParallelGC",
                // A GROUP BY accesses the heap at random, so huge pages save much time on address translation.
                "-XX:+UseTransparentHugePages",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:-UsePerfData",
                "-Duser.language=en",
                "-Duser.country=US",
                "-Duser.timezone=" + timezone.getId(),
                "-Djava.io.tmpdir=" + scratch,
                "-Dderby.stream.error.file=" + home.log("derby.log"),
                "-Dcalcite.metadata.handler.cache.maximum.size=50"));
        command.addAll(List.of(StringUtils.split(System.getenv().getOrDefault("DAYBOOK_HIVE_OPTS", ""))));
        command.addAll(List.of(
                HiveServerMain.class.getName(),
                files.folder().toString(),
                home.log("hive.log").toString()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(home.log("hive.out").toFile());
        // A cluster's settings on this machine must not leak into the embedded server.
        builder.environment().keySet().removeIf(name -> name.matches("(HIVE|HADOOP|TEZ|METASTORE|YARN)_.*"));
        builder.environment()
                .put(
                        "CLASSPATH",
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                                .collect(joining(File.pathSeparator, scratch + File.pathSeparator, "")));
        return builder.start();
    }

    /** If no other process uses the server, waits for it to exit, so that the home can be copied or removed at once. */
    @Override
    public synchronized void close() {
        if (share != null) {
            share.close();
            share = null;
            if (child != null && child.isAlive()) {
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
                ProcessLock.awaitShared(files.usersLock()).close();
            }
        }
    }
}
