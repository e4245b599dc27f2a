package dev.headway.simulator.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultSimulationTest {
    @Test
    void twoHundredStormsBreakNoPromise() {
        List<Simulation.Outcome> outcomes = LongStream.rangeClosed(1, 200)
                .parallel()
                .mapToObj(Simulation::play)
                .toList();

        assertThat(outcomes.stream().map(Simulation.Outcome::account).filter(account -> !account.isEmpty()))
                .isEmpty();
        assertThat(outcomes.stream().flatMap(outcome -> outcome.troubles().stream()))
                .contains(Trouble.values());
    }

    /** Each has found a fault that takes a rare meeting of troubles. */
    @ParameterizedTest
    @ValueSource(
            longs = {
                20021, 112023, 118077, 918206, 1008129, 1013835, 1032673, 1121590, 1131422, 1412435, 1418880, 1437434,
                1612040, 1634879, 1636202, 1730510, 1834140, 1930789, 2005140, 2002096, 2025181, 2100414, 2111539,
                2118118, 2133789, 2245236, 65168, 2479300, 2505088, 2620646
            })
    void aRareStormBreaksNoPromise(long seed) {
        assertThat(Simulation.play(seed).account()).isEmpty();
    }

    @Test
    void aSeedAlwaysPlaysTheSameWay() {
        for (long seed = 1; seed <= 10; seed++) {
            assertThat(Simulation.play(seed).log())
                    .isNotEmpty()
                    .isEqualTo(Simulation.play(seed).log());
        }
    }
}
