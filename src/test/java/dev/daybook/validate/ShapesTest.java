package dev.daybook.validate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.support.Reading;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShapesTest {
    private static final String COLUMNS = "id int; name string; n int";
    private static final String ROWS = "1,Forlì,5\n2,\"a,b\",6\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name,n\n1,Forlì,5\n2,\"a,b\",6",
                "id,name,n\r\n1,Forlì,5\r\n2,\"a,b\",6\r\n",
                "id,name,n\r1,Forlì,5\r2,\"a,b\",6\r",
                "\uFEFFid,name,n\n1,Forlì,5\n2,\"a,b\",6\n",
                "id;name;n\n1;Forlì;5\n2;a,b;6\n",
                "id\tname\tn\n1\tForlì\t5\n2\ta,b\t6\n",
                "id|name|n\n1|Forlì|5\n2|a,b|6\n",
                "id~|~name~|~n\n1~|~Forlì~|~5\n2~|~a,b~|~6\n",
                "id||name||n\n1||Forlì||5\n2||\"a,b\"||6\n",
                "id\u0001name\u0001n\n1\u0001Forlì\u00015\n2\u0001a,b\u00016\n",
                "'id','name','n'\n1,'Forlì',5\n2,'a,b',6\n",
                "id,name,n\n1,Forlì,5\n2,\"a,b\",6\u001a",
                "sep=:\nid:name:n\n1:Forlì:5\n2:a,b:6\n",
                "Sales for March\nMade by the ERP,,\n\nid,name,n\n1,Forlì,5\n2,\"a,b\",6\n",
                "id,name,n\n\n1,Forlì,5\n   \n,,\n2,\"a,b\",6\n\n\n",
                "id,name,n,\n1,Forlì,5,\n2,\"a,b\",6,\n",
                "id,name,n\n1,Forlì,5,\n2,\"a,b\",6,\n",
                " id , name , n \n 1 , Forlì , 5 \n2, \"a,b\" ,6\n",
                "N,ID,Náme!\n5,1,Forlì\n6,2,\"a,b\"\n",
                "id,extra,name,n\n1,x,Forlì,5\n2,y,\"a,b\",6\n",
                "id,name,n\n1,Forlì,5\nid,name,n\n2,\"a,b\",6\n"
            })
    void everyOrdinaryShapeLoadsLikeTheCleanFile(String text) {
        Reading.of(COLUMNS, "", text).loads(ROWS);
    }

    @Test
    void aFeedWithoutHeaderTakesFilesWithAndWithoutOne() {
        Reading.of(COLUMNS, "header: false", ROWS).loads(ROWS);
        Reading.of(COLUMNS, "header: false", "Sales,,\n" + ROWS).isRejected("as a title or a note does", "skip");
        Reading.of(COLUMNS, "header: false", "n,id,name\n5,1,Forlì\n6,2,\"a,b\"\n")
                .loads(ROWS);
    }

    @Test
    void signsAroundTextValuesAreNotKept() {
        Reading.of("a string; b string", "", "a~|~b\nx~|~y\n").loads("x,y\n");
        Reading.of("a string; b string", "", "'a','b'\n'x','y'\n").loads("x,y\n");
        Reading.of("a string; b string", "", "a,b\nx,y\u001a").loads("x,y\n");
        Reading.of("a string; b string", "delimiter: '-+-'", "a-+-b\nx-1-+-\"y-+-z\"\n")
                .loads("x-1,y-+-z\n");
    }

    @Test
    void aLastColumnWithoutANameIsLeftOutWithANote() {
        assertThat(Reading.of("id int; v string", "", "id,v,\n1,a,x\n")
                        .loads("1,a\n")
                        .accepted()
                        .notes())
                .singleElement()
                .asString()
                .contains("no name");
        Reading.of("id int; v string", "", "id,v,\n1,a\n2,b\n3,c,d\n").isRejected("1 of 3 rows");
    }

    @Test
    void quotesHoldQuotesAndLineBreaks() {
        assertThat(Reading.of("id int; j string", "", "id,j\n1,\"{\"\"a\"\":1,\"\"b\"\":2}\"\n")
                        .cells())
                .containsExactly(List.of("1", "{\"a\":1,\"b\":2}"));
        assertThat(Reading.of(COLUMNS, "", "id,name,n\n1,\"a\nb\",5\n").cells())
                .containsExactly(List.of("1", "a\nb", "5"));
    }

    @Test
    void textStaysAsSent() {
        Reading.of(
                        "a string; b string; c string; d string; e string",
                        "",
                        "a,b,c,d,e\n007,C:\\tmp\\,NULL,\\N,\" x \"\n")
                .loads("007,C:\\tmp\\,NULL,\\N, x \n");
    }

    @Test
    void aByteOrderMarkOverridesTheEncoding() {
        Reading.of(COLUMNS, "encoding: latin-1", ("id,name,n\n" + ROWS).getBytes(StandardCharsets.UTF_16))
                .loads(ROWS);
    }

    @Test
    void renamedAndAbsentColumns() {
        Reading.of(COLUMNS, "columns: {n: {aliases: [count]}, name: {mayBeAbsent: true}}", "count,id\n5,1\n")
                .loads("1,,5\n");
        Reading.of(COLUMNS, "", "id,name,count\n1,a,5\n").isRejected("lacks n", "\"count\"", "aliases");
        Reading.of(COLUMNS, "extraColumns: reject", "id,name,n,x\n1,a,5,0\n").isRejected("\"x\"");
    }

    static Stream<Arguments> broken() {
        return Stream.of(
                Arguments.of("id,name,n\n1,a,5\n2,b", "truncated"),
                Arguments.of("id,name,n\n1,\"a,5\n2,b,6\n", "line 2: a quote opens here and is not closed"),
                Arguments.of("id,name,n\n1,a,b,5\n2,b,6\n", "has 4 fields where the header has 3"),
                Arguments.of("id,name,n\n1,5\n2,b,6\n", "has 2 fields where the header has 3"),
                Arguments.of("PK\u0003\u0004 and so on", "damaged"),
                Arguments.of("-----BEGIN PGP MESSAGE-----\n\nhQEMA", "PGP"),
                Arguments.of("ID  NAME   N\n1   a      5\n22  bcd    6\n", "fixed width"),
                Arguments.of("[{\"id\": 1}]", "JSON"),
                Arguments.of("<html><table>", "HTML"),
                Arguments.of("", "empty"),
                Arguments.of("id,name,n\n", "allowEmpty"),
                Arguments.of("1,a,5\n2,b,6\n", "header: false"),
                Arguments.of("id,name,n\n1,a,5\n2,b,6\nTotal,,11\n", "looks like totals"),
                Arguments.of("id,name,n\n1,a,5\n2,b,6\n,,11\n", "looks like totals"),
                Arguments.of("id,name,n\n1," + "x".repeat(2_100_000) + ",5\n", "limit"),
                Arguments.of("id,name,n\n1,a,5" + ",".repeat(3000) + "\n", "limit"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("broken")
    void aBrokenFileIsNamedForWhatItIs(String text, String words) {
        Reading.of(COLUMNS, "", text).isRejected(words);
    }

    @Test
    void bytesThatDoNotDecodeNameTheirLineAndTheKey() {
        Reading.of(COLUMNS, "", "id,name,n\n1,a,5\n2,Forlì,6\n".getBytes(ISO_8859_1))
                .isRejected("line 3", "encoding");
    }
}
