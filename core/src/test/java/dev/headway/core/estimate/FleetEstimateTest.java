package dev.headway.core.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headway.core.config.InitialGuesses;
import dev.headway.core.observe.Fleet;
import dev.headway.core.value.Tick;
import dev.headway.protocol.WorkerStatus.Phase;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FleetEstimateTest {
    private static final double HEARD = 1000;

    @Test
    void aTaskThatWasKilledWhileDrainingHidesNoBusyOne() {
        KnownWorkers roster = new KnownWorkers(
                Map.of(
                        "a", worker("a", Phase.SERVING, 4),
                        "b", worker("b", Phase.SERVING, 3),
                        "killed", worker("killed", Phase.DRAINING, 1)),
                HEARD);

        assertThat(poll(FleetMemory.NEW, roster, HEARD + 10).capacity().busySlots())
                .isEqualTo(7);
    }

    @Test
    void silenceIsNoticedWhenAnIdleWorkerIsTheLastToFallSilent() {
        KnownWorkers roster =
                new KnownWorkers(Map.of("a", worker("a", Phase.SERVING, 4), "b", worker("b", Phase.SERVING, 0)), HEARD);
        FleetMemory memory = FleetMemory.NEW;

        for (double now = HEARD; now <= HEARD + 120; now += 10) {
            memory = poll(memory, roster, now).memory();
        }

        assertThat(memory.silentSince()).isEqualTo(HEARD + 90);
    }

    private static Worker worker(String task, Phase phase, int busy) {
        return new Worker(task, 5, HEARD, 10, phase, 4, busy, busy == 0, false, true, false, false, null);
    }

    private static FleetEstimate poll(FleetMemory before, KnownWorkers roster, double now) {
        return poll(before, roster, new Fleet(2, 2, 0, false), 8, now);
    }

    private static FleetEstimate poll(FleetMemory before, KnownWorkers roster, Fleet fleet, int inFlight, double now) {
        FleetEstimate.Seen seen = new FleetEstimate.Seen(
                fleet, new KnownWorkers.Update(roster, List.of()), List.of(), 0, inFlight, false);
        return FleetEstimate.of(before, seen, InitialGuesses.NONE, new Tick(now, now - 10, 10, 60));
    }

    @Test
    void silenceIsNoticedWithAMinuteBetweenPolls() {
        KnownWorkers roster = new KnownWorkers(Map.of("a", worker("a", Phase.SERVING, 4)), HEARD);
        Tick tick = new Tick(HEARD + 90, HEARD + 30, 60, 60);
        FleetEstimate.Seen seen = new FleetEstimate.Seen(
                new Fleet(1, 1, 0, false), roster.read(List.of(), true, tick), List.of(), 0, 4, false);

        assertThat(FleetEstimate.of(FleetMemory.NEW, seen, InitialGuesses.NONE, tick)
                        .memory()
                        .silentSince())
                .isEqualTo(tick.now());
    }

    @Test
    void theMessagesOfAStoppedTaskAreNotSlotsOfTheOthers() {
        FleetMemory twoTasks = poll(FleetMemory.NEW, KnownWorkers.EMPTY, HEARD).memory();
        FleetEstimate.Seen oneTask = new FleetEstimate.Seen(
                new Fleet(1, 1, 0, false),
                new KnownWorkers.Update(KnownWorkers.EMPTY, List.of()),
                List.of(),
                0,
                8,
                false);

        FleetEstimate after =
                FleetEstimate.of(twoTasks, oneTask, InitialGuesses.NONE, new Tick(HEARD + 10, HEARD, 10, 60));

        assertThat(after.capacity().slotsPerTask()).isEqualTo(4);
    }

    @Test
    void theMessagesOfALostTaskAreNotSlotsOfItsReplacement() {
        FleetMemory memory = poll(FleetMemory.NEW, KnownWorkers.EMPTY, HEARD).memory();
        memory = poll(memory, KnownWorkers.EMPTY, new Fleet(2, 1, 1, false), 8, HEARD + 10)
                .memory();

        FleetEstimate replaced = poll(memory, KnownWorkers.EMPTY, new Fleet(2, 2, 0, false), 12, HEARD + 20);

        assertThat(replaced.capacity().slotsPerTask()).isEqualTo(4);
    }

    @Test
    void theMessagesOfATaskThatADeploymentReplacedAreNotSlotsOfTheNewOne() {
        FleetMemory memory = poll(FleetMemory.NEW, KnownWorkers.EMPTY, HEARD).memory();
        memory = poll(memory, KnownWorkers.EMPTY, new Fleet(2, 2, 2, true), 8, HEARD + 60)
                .memory();

        FleetEstimate replaced = poll(memory, KnownWorkers.EMPTY, new Fleet(2, 2, 0, false), 16, HEARD + 120);

        assertThat(replaced.capacity().slotsPerTask()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 60})
    void slotsThatABacklogDoesNotFillAreForgottenInMinutesWhateverThePoll(int poll) {
        FleetMemory memory = poll(FleetMemory.NEW, KnownWorkers.EMPTY, new Fleet(2, 2, 0, false), 16, HEARD)
                .memory();
        FleetEstimate.Seen backlog = new FleetEstimate.Seen(
                new Fleet(2, 2, 0, false),
                new KnownWorkers.Update(KnownWorkers.EMPTY, List.of()),
                List.of(),
                50,
                8,
                false);
        for (double now = HEARD + poll; now <= HEARD + 180; now += poll) {
            memory = FleetEstimate.of(memory, backlog, InitialGuesses.NONE, new Tick(now, now - poll, poll, 60))
                    .memory();
        }

        assertThat(memory.slotsPerTask()).isBetween(4.0, 4.1);
    }

    @Test
    void aSilentTaskStaysBusyUntilEcsHasStoppedOne() {
        KnownWorkers roster = new KnownWorkers(Map.of("a", worker("a", Phase.SERVING, 0)), HEARD);

        FleetEstimate lowered = poll(FleetMemory.NEW, roster, new Fleet(2, 3, 0, false), 8, HEARD);

        assertThat(lowered.capacity().busySlots()).isEqualTo(8);
    }

    @Test
    void anIdleTaskThatStoppedWithoutALastReportHidesNoBusyOne() {
        KnownWorkers roster = new KnownWorkers(
                Map.of("a", worker("a", Phase.SERVING, 4), "stopped", worker("stopped", Phase.SERVING, 0)), HEARD);
        FleetMemory withASilentThird = poll(FleetMemory.NEW, roster, new Fleet(3, 3, 0, false), 8, HEARD)
                .memory();

        assertThat(poll(withASilentThird, roster, HEARD + 10).capacity().busySlots())
                .isEqualTo(8);
    }

    /** Of three running tasks, one has been silent from the start or has not, and one was launched 150 s ago. */
    @ParameterizedTest
    @CsvSource({"2, 1", "1, 0"})
    void aSilentNewTaskIsWaitedForLongerIfAllOthersReport(int reporting, int starting) {
        Map<String, Worker> workers = new HashMap<>();
        List.of("a", "b").subList(0, reporting).forEach(task -> workers.put(task, worker(task, Phase.SERVING, 4)));
        KnownWorkers roster = new KnownWorkers(workers, HEARD);

        FleetEstimate fleet =
                poll(FleetMemory.NEW.resized(1, HEARD - 150), roster, new Fleet(3, 3, 0, false), 8, HEARD);

        assertThat(fleet.capacity().starting()).isEqualTo(starting);
    }
}
