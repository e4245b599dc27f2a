package dev.headway.core.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.headway.core.observe.MetricPoint;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobTimeTest {
    /** Thirty jobs end each minute, and every reading finds so many messages in flight. */
    private static JobTime read(double inFlight, int gap, int minutes) {
        JobTime job = JobTime.NONE;
        for (int minute = 0; minute < minutes; minute++) {
            for (int second = 60 * minute; second < 60 * (minute + 1); second += gap) {
                job = job.withInFlight(inFlight, second, second + gap);
            }
            job = job.withDeletions(List.of(new MetricPoint(Instant.ofEpochSecond(60L * minute), 30)));
        }
        return job;
    }

    @ParameterizedTest
    @CsvSource({"0, 60, 2, false", "0, 60, 10, true", "1, 10, 2, false", "1, 10, 30, true", "1, 60, 30, false"})
    void jobsAreSurelyUnderThreeSecondsOnlyAfterEnoughReadings(int inFlight, int gap, int minutes, boolean surely) {
        JobTime job = read(inFlight, gap, minutes);

        assertThat(job.longestPlausibleSeconds() <= 3).isEqualTo(surely);
    }

    @ParameterizedTest
    @CsvSource({"1, 10, 2", "1, 60, 2", "0, 10, 0.167", "0, 60, 1"})
    void readingsThatCatchNoJobCountAsHalfOfOne(int inFlight, int gap, double seconds) {
        assertThat(read(inFlight, gap, 1).seconds(0)).isCloseTo(seconds, within(0.001));
    }

    @Test
    void reportsLeaveNothingToChance() {
        assertThat(JobTime.NONE.add(10, 5, 1).longestPlausibleSeconds()).isEqualTo(2);
    }

    @Test
    void aFirstReportDoesNotVouchForEarlierReadings() {
        JobTime job = read(0, 60, 2).add(2, 1, 0.1);

        assertThat(job.longestPlausibleSeconds()).isGreaterThan(3);
        assertThat(job.add(10_000, 5000, 10).longestPlausibleSeconds()).isCloseTo(2, within(0.01));
    }

    /** Jobs took 100 s. Then 101 messages stay in flight, and one job ends every other minute. */
    @ParameterizedTest
    @CsvSource({"2, 1100", "3, 18180"})
    void messagesThatAreOverdueInFlightNoLongerPassForJobs(int minutes, double seconds) {
        JobTime job = JobTime.NONE.add(1000, 10, 0);
        for (int minute = 0; minute < minutes; minute++) {
            job = job.withInFlight(101, 60 * minute, 60 * minute + 60)
                    .withDeletions(List.of(new MetricPoint(Instant.ofEpochSecond(60L * minute), minute % 2)));
        }

        assertThat(job.afterSlowdown(101, 1).seconds(0)).isCloseTo(seconds, within(100.0));
    }

    @Test
    void signsOfASlowdownNeverShortenTheMean() {
        JobTime job = JobTime.NONE.add(200, 2, 0).add(40_000, 0, 0);

        assertThat(job.afterSlowdown(100, 1)).isEqualTo(job);
    }
}
