package dev.daybook.cluster;

import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import dev.daybook.base.DurableFiles;
import dev.daybook.hive.EmbeddedHive;
import dev.daybook.support.Running;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** The processes of one cluster. Each logs to NAME.log in its folder. */
final class Daemons implements AutoCloseable {
    private final Path root;
    private final Map<String, Process> processes = new HashMap<>();

    /** Writes classes.jar, which holds only the class path and the agent's name, and the options that every JVM takes. */
    Daemons(Path root) throws IOException {
        this.root = root;
        Manifest manifest = new Manifest();
        Attributes entries = manifest.getMainAttributes();
        entries.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        entries.putValue("Premain-Class", LoopbackOnly.class.getName());
        entries.putValue("Can-Redefine-Classes", "true");
        entries.put(
                Attributes.Name.CLASS_PATH,
                Stream.of(
                                Stream.of(root.resolve("conf")),
                                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                        .map(Path::of),
                                DurableFiles.list(Path.of("target", "cluster-lib")).stream())
                        .flatMap(paths -> paths)
                        .map(path -> path.toUri().toString())
                        .collect(joining(" ")));
        new JarOutputStream(Files.newOutputStream(root.resolve("classes.jar")), manifest).close();
        List<String> options = new ArrayList<>(List.of(
                "-javaagent:" + root.resolve("classes.jar"),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Djava.net.preferIPv4Stack=true",
                "-Djava.security.krb5.conf=" + root.resolve("krb5.conf")));
        EmbeddedHive.OPENED_PACKAGES.forEach(name -> options.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        Files.write(root.resolve("jvm.options"), options);
    }

    Process start(String name, String user, String mainClass, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + root.resolve("jvm.options"),
                "-Xmx1g",
                "-Djava.io.tmpdir=" + Files.createDirectories(root.resolve("tmp")),
                "-Dlog4j.configuration=cluster/log4j.properties",
                "-cp",
                root.resolve("classes.jar").toString(),
                Tethered.class.getName(),
                mainClass));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(root.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log(name).toFile()));
        builder.environment().keySet().removeIf(key -> key.matches("(HIVE|HADOOP|TEZ|METASTORE|YARN)_.*"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("HADOOP_HOME", root.toString());
        builder.environment().put("HADOOP_USER_NAME", user);
        Process process = builder.start();
        processes.put(name, process);
        return process;
    }

    Path log(String name) {
        return root.resolve(name + ".log");
    }

    void awaitPort(String name, int port) {
        await("the port of " + name)
                .atMost(Running.LONGEST_WAIT)
                .pollInterval(Duration.ofMillis(200))
                .failFast(
                        name + " ended. See " + log(name),
                        () -> !processes.get(name).isAlive())
                .ignoreException(ConnectException.class)
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    }

    /** Sends SIGKILL, to its children too. */
    void kill(String name) {
        Process process = processes.get(name);
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    /** Sends SIGTERM, as a service manager does. Through the handle, which leaves the tether alone. */
    void stop(String name) {
        processes.get(name).toHandle().destroy();
        await(name + " to end")
                .atMost(Running.LONGEST_WAIT)
                .until(() -> !processes.get(name).isAlive());
    }

    void signal(String name, String signal) throws IOException, InterruptedException {
        new ProcessBuilder(
                        "sh",
                        "-c",
                        "kill -" + signal + " " + processes.get(name).pid())
                .start()
                .waitFor();
    }

    @Override
    public void close() {
        processes.keySet().forEach(this::kill);
    }
}
