package dev.headway.core.size;

import static dev.headway.core.Given.TUNING;
import static dev.headway.core.Given.queue;
import static dev.headway.core.Given.service;
import static dev.headway.core.decision.Reason.BACKLOG;
import static dev.headway.core.decision.Reason.EMPTY;
import static dev.headway.core.decision.Reason.RECURRING;
import static dev.headway.core.decision.Reason.STANDBY;
import static dev.headway.core.decision.Reason.STEADY;
import static dev.headway.core.decision.Reason.SURPLUS;
import static dev.headway.core.decision.Reason.WAKE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.headway.core.Given;
import dev.headway.core.decision.Reason;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The figures are worked out from these rules. A launch is given a tenth more than its start-up time, which is 66 s. So
 * for a target of 300 s a new task starts one job at once and then works for 234 s: 244 s of work in all. The margin is
 * two standard deviations.
 */
class SizingTest {
    private static Given asleep() {
        return service().tasks(0);
    }

    /** With a target of 30 s, the next 46 s of arrivals are due before a later launch could help. */
    private static Given hurried() {
        return service().target(30).arriving(2);
    }

    private static Sizing sizing(Given service, double margin) {
        return Sizing.of(service.load(), service.outlook(), new ErrorBudget.Margin(margin, 1, -1.5), TUNING);
    }

    static Stream<Arguments> scaleOut() {
        return Stream.of(
                argumentSet("10,000 s of work at 244 s a task", asleep().waiting(1000), 41, WAKE),
                argumentSet(
                        "four slots do four times as much", asleep().slots(4).waiting(1000), 11, WAKE),
                argumentSet(
                        "any message wakes a service",
                        asleep().target(86_400).job(0.01).waiting(1),
                        1,
                        WAKE),
                argumentSet(
                        "100 s of waiting leave 144 s a task",
                        asleep().waiting(1000).aged(100),
                        70,
                        WAKE),
                // Of the 76 jobs that end before a later launch lands, 17.4 may not.
                argumentSet(
                        "ten busy tasks do 3,000 s of 10,174",
                        service().busy(10).waiting(1000),
                        40,
                        BACKLOG),
                argumentSet(
                        "or of 10,523, if jobs are very unequal",
                        service().busy(10).waiting(1000).unevenJobs(9),
                        41,
                        BACKLOG),
                argumentSet(
                        "tasks that are ready in 26 s do 284 s each",
                        asleep().starting(30).launchedAgo(40).waiting(1000),
                        37,
                        BACKLOG),
                argumentSet(
                        "overdue tasks are expected in half a poll, and do 305 s each",
                        asleep().starting(30).launchedAgo(100).waiting(1000),
                        34,
                        BACKLOG),
                argumentSet(
                        "a message of unsure age is taken to be old",
                        service().tasks(1).busy(1).job(200).waiting(1).aged(250).spreadOver(250),
                        2,
                        BACKLOG),
                argumentSet(
                        "too late: a new task is still counted on for 15 s",
                        asleep().waiting(1000).aged(400),
                        667,
                        WAKE),
                argumentSet(
                        "and for a start-up on a guessed job time",
                        asleep().waiting(1000).aged(400).jobTimeGuessed(),
                        167,
                        WAKE),
                argumentSet(
                        "a queue with time to spare adds nothing",
                        asleep().waiting(1000).and(queue("bulk").target(600).waiting(1000)),
                        41,
                        WAKE),
                argumentSet(
                        "work adds up by deadline: 30,000 s at 544 s a task",
                        asleep().target(600).waiting(2000).and(queue("urgent").waiting(1000)),
                        56,
                        WAKE),
                argumentSet("half a start-up of arrivals at 274 s a task", asleep().arriving(10), 11, BACKLOG),
                // 122 s of arrivals and a margin of 276 s are 2,716 s of work: 162 s for a ready task, and 96 s for a
                // new one.
                argumentSet("a short target keeps standby", hurried().tasks(13), 20, STANDBY),
                argumentSet(
                        "and more of it for bursts, which vary by 69",
                        hurried().tasks(13).bursty(100),
                        73,
                        STANDBY),
                argumentSet(
                        "hour-long jobs get a task each at their last call",
                        service()
                                .tasks(5)
                                .busy(5)
                                .job(3600)
                                .target(1800)
                                .waiting(3)
                                .aged(1730),
                        8,
                        BACKLOG),
                argumentSet(
                        "draining tasks that would stay full are recalled",
                        service().busy(10).recallable(5).arriving(1.3).waiting(1),
                        13,
                        BACKLOG),
                argumentSet(
                        "but no more than there are",
                        service().busy(10).recallable(2).arriving(1.3).waiting(1),
                        12,
                        BACKLOG),
                argumentSet(
                        "delayed messages are launched for: 100 and a margin of 20, at 40 s a task",
                        asleep().target(30).comingDue(100, 67, 68),
                        30,
                        RECURRING),
                argumentSet(
                        "idle tasks cannot work ahead for them",
                        service().target(30).tasks(20).comingDue(100, 67, 68),
                        30,
                        RECURRING));
    }

    static Stream<Arguments> noChange() {
        return Stream.of(
                argumentSet(
                        "eight would clear the backlog, and all ten stay",
                        service().busy(10).waiting(200),
                        10,
                        STEADY),
                argumentSet("even idle ones", service().busy(2).waiting(200), 10, STEADY),
                argumentSet("a ninth of a task's worth of arrivals wakes nothing", asleep().arriving(0.1), 0, STEADY),
                argumentSet(
                        "nor do messages that are delayed for longer", asleep().comingDue(1000, 200, 210), 0, STEADY),
                argumentSet(
                        "nothing is recalled without a backlog",
                        service().busy(10).recallable(5).arriving(1.3),
                        10,
                        STEADY),
                argumentSet("no queue could be read", service().unreadable(Given.Input.QUEUE), 10, STEADY));
    }

    static Stream<Arguments> scaleIn() {
        return Stream.of(
                argumentSet("no work", service(), 0, EMPTY),
                argumentSet("50 slots in use", service().tasks(100).busy(50).arriving(5), 50, SURPLUS),
                argumentSet(
                        "a half-used task goes",
                        service().tasks(25).slots(4).busy(50).arriving(5),
                        12,
                        SURPLUS),
                argumentSet(
                        "short jobs will be over, but one task stays for them",
                        service().busy(8),
                        1,
                        SURPLUS),
                argumentSet("long jobs keep their tasks", service().busy(8).job(3600), 8, SURPLUS),
                argumentSet(
                        "messages on their way to a free slot keep little",
                        service().tasks(100).busy(40).arriving(400).job(0.1).waiting(300),
                        43,
                        SURPLUS),
                argumentSet(
                        "nor do those that wait for their FIFO group",
                        service().tasks(100).fifo().busy(20).arriving(10).job(2).waiting(500),
                        20,
                        SURPLUS),
                argumentSet(
                        "standby is kept for five deviations: 4,388 s at 86 s a task",
                        hurried().tasks(100).bursty(100),
                        51,
                        SURPLUS),
                argumentSet(
                        "and for a batch that is due before a replacement would pay",
                        service().target(30).tasks(40).comingDue(100, 100, 101),
                        30,
                        SURPLUS));
    }

    /** Oldest first, 41 tasks are enough. In any order, a backlog that is 100 s old must be gone in 200 s. */
    static Stream<Arguments> fifoQueues() {
        return Stream.of(
                argumentSet("served in order", asleep().fifo().waiting(1000).backlogFor(100), 41, WAKE),
                argumentSet(
                        "passed over: 40% of the target leaves 64 s a task",
                        asleep().fifo().waiting(1000).unfair(1), 157, WAKE),
                argumentSet(
                        "an old backlog: halfway from 65 tasks to 132",
                        asleep().fifo().waiting(1000).backlogFor(290).unfair(0.5),
                        99,
                        WAKE),
                argumentSet(
                        "with the 132 that arrive meanwhile",
                        asleep().fifo()
                                .waiting(1000)
                                .backlogFor(290)
                                .unfair(0.5)
                                .arriving(1),
                        107,
                        WAKE),
                argumentSet(
                        "not while messages wait for their group",
                        service().busy(2).fifo().waiting(1000).backlogFor(290).unfair(0.5),
                        63,
                        BACKLOG));
    }

    @ParameterizedTest
    @MethodSource({"scaleOut", "noChange", "scaleIn", "fifoQueues"})
    void sizesForTheQueues(Given service, int tasks, Reason reason) {
        assertThat(sizing(service, 2)).extracting(Sizing::tasks, Sizing::reason).containsExactly(tasks, reason);
    }

    @Test
    void givesBothCountsBetweenWhichNothingChanges() {
        assertThat(sizing(service().busy(10).waiting(200), 2)).isEqualTo(new Sizing(10, STEADY, 8, 10, null));
    }

    @Test
    void withNoMarginEveryWaitingMessageIsStillPlannedFor() {
        assertThat(sizing(service().busy(10).waiting(1000), 0).tasks()).isEqualTo(39);
    }

    @Test
    void saysWhatStandbyRestsOn() {
        assertThat(sizing(hurried().bursty(100), 2).detail())
                .isEqualTo("152 messages are expected in the next 76 s, give or take 88;"
                        + " the margin is 2 times that, as the error budget has 1.5 late windows to make up");
    }

    /** It plans for 120, 95 or 48 s. That leaves a task 64 s of work, 39 s, or the 15 s that it is always counted on for. */
    @ParameterizedTest
    @CsvSource({"0.5, 157", "1, 157", "1.25, 254", "2, 667"})
    void theReserveForBeingPassedOverFollowsTheErrorBudget(double caution, int tasks) {
        Given service = asleep().fifo().waiting(1000).unfair(1);

        assertThat(Sizing.of(service.load(), service.outlook(), new ErrorBudget.Margin(2, caution, 0), TUNING)
                        .tasks())
                .isEqualTo(tasks);
    }
}
