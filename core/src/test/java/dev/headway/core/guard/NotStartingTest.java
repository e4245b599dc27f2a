package dev.headway.core.guard;

import static dev.headway.core.Given.service;
import static dev.headway.core.decision.Limit.NOT_STARTING;
import static dev.headway.core.guard.GuardedService.allowed;
import static dev.headway.core.guard.GuardedService.held;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headway.core.Given;
import dev.headway.core.guard.BlockMonitor.Obstacle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NotStartingTest {
    private final Given service = service().tasks(6).starting(4);
    private final GuardedService guards = new GuardedService(service, 50);

    @ParameterizedTest
    @CsvSource({"30, 150", "60, 180", "300, 600"})
    void waitsTwiceTheStartUpTimeAndAtLeastTwoMinutesMoreThanIt(int startup, int patience) {
        service.startup(startup);
        guards.next();

        guards.assertChangesAfter(patience + 10, allowed(50), held(10, NOT_STARTING));
    }

    @Test
    void givesEcsReasonEvenIfNoGrowthIsWanted() {
        GuardedService content = new GuardedService(service.ecsSays("no capacity"), 10);
        content.after(200);

        assertThat(content.poll().trouble())
                .isEqualTo(new Obstacle(
                        NOT_STARTING, "6 of 10 are up, and none has joined them for 200 s; ECS says: no capacity"));
    }

    @Test
    void aTaskThatComesUpStartsTheWaitAgain() {
        guards.after(200);
        service.tasks(7).starting(3);

        guards.assertChangesAfter(200, allowed(50), held(10, NOT_STARTING));
    }

    @Test
    void aCrashLoopIsNoProgress() {
        guards.after(200);
        service.tasks(5).starting(5);
        guards.next();
        service.tasks(6).starting(4);

        assertThat(guards.next()).isEqualTo(held(10, NOT_STARTING));
    }

    @Test
    void drainingTasksAreNotMissing() {
        service.starting(0).draining(4);

        assertThat(guards.after(600)).isEqualTo(allowed(54));
    }

    @Test
    void aResetOfTheCountIsNoProgress() {
        guards.after(200);
        service.tasks(0).starting(0).changedByOtherFrom(10);

        assertThat(guards.next()).isEqualTo(held(10, NOT_STARTING));
    }
}
