package dev.daybook.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.daybook.base.CrashPoint;
import dev.daybook.base.DurableFiles;
import dev.daybook.cli.Daybook;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** A home, with a database of its own in the shared Hive, or else with its own embedded one. DB in any text names the database. */
public final class TestHome {
    private static final AtomicInteger NUMBER = new AtomicInteger();

    public final Path root;
    public final Map<String, String> environment = new HashMap<>();
    public final String database;
    private final Path outside;

    private TestHome(Path root, String database) {
        this.root = root;
        this.database = database;
        this.outside = root.resolveSibling("outside");
        environment.put("HTTP_PORT", "0");
    }

    public static TestHome onSharedHive(Path folder) {
        return onServer(folder, SharedHive.environment());
    }

    /** The environment leads to the server. */
    public static TestHome onServer(Path folder, Map<String, String> environment) {
        TestHome home = new TestHome(folder.resolve("home"), "db" + NUMBER.incrementAndGet());
        home.environment.putAll(environment);
        return home.write("routes/.keep", "").write("hql/ddl/0.hql", "CREATE DATABASE IF NOT EXISTS DB");
    }

    public static TestHome withOwnHive(Path root) {
        return new TestHome(root, "db");
    }

    private String named(String text) {
        return text.replaceAll("\\bDB\\b", database);
    }

    public TestHome write(String path, String text) {
        put(root.resolve(path), named(text));
        return this;
    }

    private static Path put(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A feed {@code f} of an id and an amount, whose table is stored as given. */
    public TestHome withFeed(String storage, String keys) {
        return write(
                        "hql/ddl/1.hql",
                        "CREATE EXTERNAL TABLE DB.f (id INT, amount INT) PARTITIONED BY (dt STRING) " + storage)
                .write(
                        "routes/f.feed.yaml",
                        (keys.contains("file:") ? "" : "file: f_{date}.csv\n")
                                + (keys.contains("ready:") ? "" : "ready: {settle: 200ms}\n") + "table: DB.f\n" + keys);
    }

    public TestHome withFeed(String keys) {
        return withFeed("STORED AS ORC", keys);
    }

    /** A report {@code r} that lists the amounts of {@code f}, which Hive does without starting a job. */
    public TestHome withListing() {
        return write("routes/r.report.yaml", "inputs: {f: day}\nexport: r.hql\ncsv: {header: false}")
                .write("hql/r.hql", "SELECT amount FROM DB.f WHERE dt = '${dt}'");
    }

    /** The text of a file of {@code f}, with ids from 1. */
    public static String amounts(int... amounts) {
        return IntStream.range(0, amounts.length)
                .mapToObj(row -> row + 1 + "," + amounts[row] + "\n")
                .collect(joining("", "id,amount\n", ""));
    }

    /** Makes a file outside the home, and returns its path. */
    public String file(String name, String text) {
        return put(outside.resolve(name), named(text)).toString();
    }

    public String file(String name, byte[] bytes) {
        return Uncheck.get(() -> Files.write(Path.of(file(name, "")), bytes)).toString();
    }

    public Result load(String name, String text, String... options) {
        return run(Stream.concat(Stream.of("load", file(name, text)), Stream.of(options))
                .toArray(String[]::new));
    }

    private List<String> arguments(String... given) {
        return Stream.concat(
                        Stream.of("--home", root.toString()), Stream.of(given).map(this::named))
                .toList();
    }

    /** Runs a command in this JVM. */
    public Result run(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Daybook.run(
                new PrintWriter(out),
                new PrintWriter(err),
                environment,
                arguments(arguments).toArray(String[]::new));
        return new Result(exitCode, out.toString(), err.toString());
    }

    public Running start(String... arguments) {
        return start(List.of(Path.of("daybook").toAbsolutePath().toString()), arguments);
    }

    /** The victim is {@code daybook} or {@code hive}. */
    public Running startKillingAt(CrashPoint point, String victim, String... arguments) {
        String classPath = Path.of("target/daybook.jar").toAbsolutePath()
                + File.pathSeparator
                + Path.of("target/test-classes").toAbsolutePath();
        return start(
                List.of(
                        System.getProperty("java.home") + "/bin/java",
                        "--add-opens=java.base/java.net=ALL-UNNAMED",
                        "-XX:-UsePerfData",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        classPath,
                        KillAtStep.class.getName(),
                        point.name(),
                        victim),
                arguments);
    }

    /** Root may read and write any folder, so under root this gives up that privilege. */
    public Running startWithoutPrivileges(String... arguments) {
        String launcher = Path.of("daybook").toAbsolutePath().toString();
        return start(
                System.getProperty("user.name").equals("root")
                        ? List.of("setpriv", "--bounding-set=-dac_override,-dac_read_search", launcher)
                        : List.of(launcher),
                arguments);
    }

    /** Picks a zone in which it is about noon, so that no date changes during the test. */
    public TestHome atNoon() {
        environment.put(
                "TIMEZONE",
                ZoneOffset.ofHours(12 - LocalTime.now(ZoneOffset.UTC).getHour()).getId());
        return this;
    }

    /** Puts a zip file into the inbox, with a member for each entry. */
    public TestHome deliverZip(String name, Map<String, String> members) {
        Uncheck.run(() ->
                Files.write(Files.createDirectories(root.resolve("inbox")).resolve(name), Workbooks.zip(members)));
        return this;
    }

    public Running start(List<String> program, String... arguments) {
        try {

            ProcessBuilder builder = new ProcessBuilder(Stream.concat(program.stream(), arguments(arguments).stream())
                            .toList())
                    .directory(Files.createDirectories(outside).toFile());
            builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
            builder.environment().putAll(environment);
            return Running.start(builder, outside);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Asks the shared Hive through its own driver. Each row's values are joined by bars. */
    public List<String> query(String hql) {
        try (Connection connection = SharedHive.connect();
                Statement statement = connection.createStatement()) {
            List<String> rows = new ArrayList<>();
            ResultSet results = statement.execute(named(hql)) ? statement.getResultSet() : null;
            while (results != null && results.next()) {
                List<String> cells = new ArrayList<>();
                for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                    cells.add(requireNonNullElse(results.getString(column), "<null>"));
                }
                rows.add(String.join("|", cells));
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Asks the home's own Hive through {@code hql}. Each row's values are joined by bars. */
    public List<String> hql(String statements) {
        return run("hql", "-S", "-e", statements)
                .exits(0)
                .out()
                .replace('\t', '|')
                .lines()
                .toList();
    }

    /** Loads several files with one command, so that they arrive together. */
    public Result loadTogether(Map<String, String> files) {
        return run(Stream.concat(
                        Stream.of("load"), files.entrySet().stream().map(each -> file(each.getKey(), each.getValue())))
                .toArray(String[]::new));
    }

    public TestHome delete(String path) {
        Uncheck.run(() -> DurableFiles.deleteTree(root.resolve(path)));
        return this;
    }

    public TestHome move(String from, String to) {
        Uncheck.run(() -> DurableFiles.move(root.resolve(from), root.resolve(to)));
        return this;
    }

    /** The text of each file in a folder, by its path there. */
    public Map<String, String> contents(String folder) {
        return new TreeMap<>(Maps.toMap(files(folder), name -> read(folder + "/" + name)));
    }

    public List<String> amountsOn(String date) {
        return query("SELECT amount FROM DB.f WHERE dt = '" + date + "'");
    }

    public String read(String path) {
        return text(root.resolve(path));
    }

    public boolean has(String path) {
        return Files.exists(root.resolve(path));
    }

    public static String text(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The ledger's copy in archive/ is left out. */
    public List<String> files(String folder) {
        return filesUnder(root.resolve(folder)).stream()
                .filter(name -> !name.endsWith("ledger.jsonl"))
                .toList();
    }

    public List<String> warehouseFiles() {
        return filesUnder(SharedHive.warehouse().resolve(database + ".db"));
    }

    public static List<String> filesUnder(Path folder) {
        try (Stream<Path> all = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
            return all.filter(path -> !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
                    .map(path -> folder.relativize(path).toString())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
