package dev.daybook.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes workbooks by hand, so that a test says exactly what each cell stores. */
public final class Workbooks {
    private static final String MAIN = " xmlns=\"http://schemas.openxmlformats.org/spreadsheetml/2006/main\"";
    private static final String RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    private Workbooks() {}

    /** The numbers of the styles are those of {@code formats}, from 1. Each sheet is its name and its rows as XML. */
    public static byte[] of(boolean countsFrom1904, List<String> formats, Map<String, String> sheets)
            throws IOException {
        List<String> names = List.copyOf(new TreeMap<>(sheets).keySet());
        Map<String, String> parts = new TreeMap<>();
        parts.put(
                "[Content_Types].xml",
                "<Types><Override PartName=\"/xl/styles.xml\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml\"/></Types>");
        parts.put(
                "xl/workbook.xml",
                "<workbook" + MAIN + " xmlns:r=\"" + RELATIONS + "\"><workbookPr date1904=\"" + countsFrom1904
                        + "\"/><sheets>" + each(names, "<sheet name=\"%2$s\" sheetId=\"%1$d\" r:id=\"r%1$d\"/>")
                        + "</sheets></workbook>");
        parts.put(
                "xl/_rels/workbook.xml.rels",
                "<Relationships>" + each(names, "<Relationship Id=\"r%1$d\" Target=\"worksheets/%2$s.xml\"/>")
                        + "</Relationships>");
        parts.put(
                "xl/styles.xml",
                "<styleSheet" + MAIN + "><numFmts>" + each(formats, "<numFmt numFmtId=\"20%d\" formatCode='%s'/>")
                        + "</numFmts><cellXfs><xf numFmtId=\"0\"/>" + each(formats, "<xf numFmtId=\"20%d\"/>")
                        + "</cellXfs></styleSheet>");
        sheets.forEach((name, rows) -> parts.put(
                "xl/worksheets/" + name + ".xml",
                "<worksheet" + MAIN + "><sheetData>" + rows + "</sheetData></worksheet>"));
        return zip(parts);
    }

    private static String each(List<String> items, String template) {
        return IntStream.range(0, items.size())
                .mapToObj(index -> template.formatted(index + 1, items.get(index)))
                .collect(joining());
    }

    public static String text(String value) {
        return "<c t=\"inlineStr\"><is><t>" + value + "</t></is></c>";
    }

    public static String number(String value, int style) {
        return "<c s=\"" + style + "\"><v>" + value + "</v></c>";
    }

    public static String row(int number, String... cells) {
        return "<row r=\"" + number + "\">" + String.join("", cells) + "</row>";
    }

    public static byte[] zip(Map<String, String> members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> member : members.entrySet()) {
                zip.putNextEntry(new ZipEntry(member.getKey()));
                zip.write(member.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
