package dev.daybook.fuzz;

import java.io.IOException;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ReaderFuzzerTest {
    @Property(seed = "1", tries = 10)
    void theSeedsHoldWithAByteChanged(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        for (byte[] input : ReaderFuzzer.seeds()) {
            input[random.nextInt(2, input.length)] = (byte) random.nextInt();
            ReaderFuzzer.fuzzerTestOneInput(input);
        }
    }
}
