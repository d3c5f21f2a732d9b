package dev.daybook;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A package may import only from the rows below its own. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("cli"),
            List.of("routes"),
            List.of("service", "recovery"),
            List.of("load", "report", "web", "doctor"),
            List.of("inbox", "status", "infer"),
            List.of("plan", "table"),
            List.of("events", "lineage"),
            List.of("validate", "hive", "ledger"),
            List.of("source"),
            List.of("config"),
            List.of("hql"),
            List.of("base"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.daybook");

    @Test
    void importsPointDown() {
        List<String> above = new ArrayList<>();
        for (List<String> layer : LAYERS) {
            above.addAll(layer);
            for (String name : layer) {
                noClasses()
                        .that()
                        .resideInAPackage("dev.daybook." + name + "..")
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(above.stream()
                                .filter(other -> !other.equals(name))
                                .map(other -> "dev.daybook." + other + "..")
                                .toArray(String[]::new))
                        .check(CLASSES);
            }
        }
        assertThat(CLASSES)
                .allMatch(type -> above.contains(type.getPackageName().split("\\.")[2]));
    }

    @Test
    void onlyTheRoutesKnowCamel() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.daybook.routes")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.camel..")
                .check(CLASSES);
    }
}
