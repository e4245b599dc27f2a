package dev.headway.simulator.scaler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headway.core.config.Budget;
import dev.headway.core.decision.Limit;
import dev.headway.core.event.EventBody;
import dev.headway.core.value.Result;
import dev.headway.simulator.loop.Call;
import dev.headway.simulator.world.Account;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CeilingsTest {
    private static final String EMAILS = "queues: [emails], target: 90s, max: 100, ";

    private final TestAccount world = new TestAccount();

    @Test
    void maxRateIsNeverExceededNotEvenBeforeJobTimeIsKnown() {
        TestService emails = world.add("emails", EMAILS + "maxRate: 9");
        emails.jobSeconds = 1;
        emails.queue().send(10_000);
        world.runMinutes(12);

        assertThat(emails.desired()).isEqualTo(4);
        assertThat(world.account
                        .cloudWatch
                        .deletions(List.of(emails.queue().id()), Instant.EPOCH, world.now())
                        .values())
                .flatExtracting(Result::valueOrNull)
                .hasSize(10)
                .allMatch(minute -> minute.value() <= 9 * 60);
        assertThat(world.blocks()).containsExactly(Limit.MAX_RATE);
    }

    @Test
    void maxRateTrustsNoJobTimeThatRunningJobsInflateThoughAnotherQueueIsMeasured() {
        TestService emails = world.add("emails", "queues: [emails, sms], target: 30s, min: 2, max: 40, maxRate: 2.2");
        emails.slots = 4;
        emails.jobSeconds = 13;
        world.runMinutes(1);
        emails.queue().send(2);
        world.account.queue(Account.queueId("sms")).send(10);
        world.runMinutes(5);
        emails.queue().send(2000);
        world.runMinutes(5);

        assertThat(emails.desired()).isEqualTo(7);
        assertThat(world.mostTasks()).isLessThanOrEqualTo(8);
    }

    /** The rate allows six tasks. The first jobs of new ones inflate the mean for a minute. */
    @ParameterizedTest
    @CsvSource({"30, 4", "120, 1"})
    void maxRateDoesNotTakeManyRunningJobsForOneLongOne(int jobSeconds, int rate) {
        TestService emails = world.add("emails", "queues: [emails], target: 1m, min: 1, max: 100, maxRate: " + rate);
        emails.slots = 20;
        emails.jobSeconds = jobSeconds;
        emails.queue().send(10_000);
        world.runMinutes(15);

        assertThat(emails.desired()).isBetween(5, 6);
        assertThat(world.mostTasks()).isLessThanOrEqualTo(9);
    }

    @Test
    void fifoGroupsGetASlotEach() {
        TestService orders = world.add("orders", "queues: [orders.fifo], target: 90s, max: 100, fifoGroups: 7");
        orders.queue().send(5000);
        world.runMinutes(10);

        assertThat(world.mostTasks()).isLessThanOrEqualTo(7);
        assertThat(orders.desired()).isEqualTo(4);
        assertThat(world.latest().decision().limit()).isEqualTo(Limit.FIFO_GROUPS);
    }

    @Test
    void anAlarmStopsGrowthWhileItFires() {
        TestService emails = world.add("emails", EMAILS + "holdOnAlarms: [db-cpu]");
        emails.resize(2);
        world.account.cloudWatch.setAlarm("db-cpu", true);
        emails.queue().send(1000);
        world.runMinutes(5);
        assertThat(emails.desired()).isEqualTo(2);
        assertThat(world.announced(EventBody.ScalingBlocked.class).get(0).explanation())
                .contains("db-cpu");
        assertThat(world.announced(EventBody.SlaBreached.class).get(0).cause()).isEqualTo(EventBody.Cause.HELD_BACK);

        world.account.cloudWatch.setAlarm("db-cpu", false);
        world.runMinutes(1);
        assertThat(emails.desired()).isGreaterThan(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"ALARMS", "COMPETITORS"})
    void whatCanNoLongerBeReadIsBelievedForAWhileAndThenOnlyKeepsTasks(Call call) {
        TestService emails = world.add("emails", EMAILS + "holdOnAlarms: [db-cpu]");
        emails.resize(2);
        world.account.cloudWatch.setAlarm("db-cpu", call == Call.ALARMS);
        world.policies.put(emails.id, call == Call.COMPETITORS ? List.of("cpu") : List.of());
        emails.queue().send(1500);
        world.runMinutes(1);
        world.broken.add(call);
        world.runMinutes(9);
        assertThat(emails.desired()).isEqualTo(2);

        world.runMinutes(20);
        assertThat(emails.waits).hasSize(1500);
        assertThat(emails.desired()).isGreaterThan(2).isEqualTo(world.mostTasks());
    }

    @Test
    void theTimeAtMaxIsAnnouncedOnceAndSoIsItsEnd() {
        TestService emails = world.add("emails", 60, 1, 2);
        emails.queue().send(400);
        world.runMinutes(15);

        assertThat(world.blocks()).containsExactly(Limit.MAX);
        assertThat(world.announced(EventBody.ScalingResumed.class))
                .extracting(EventBody.ScalingResumed::blockId)
                .containsExactly(
                        world.announced(EventBody.ScalingBlocked.class).get(0).blockId());
    }

    @Test
    void writesThatKeepFailingAreAnnounced() {
        world.add("emails", 600, 0, 5).queue().send(100);
        world.broken.add(Call.RESIZE);
        world.runMinutes(3);

        assertThat(world.blocks()).containsExactly(Limit.WRITE_FAILING);
    }

    @Test
    void aBudgetIsNeverExceededAndGoesToTheMoreUrgent() {
        TestService bulk = world.add("bulk", 1800, 2, 100);
        TestService urgent = world.add("urgent", 60, 0, 100);
        world.budgets.add(new Budget("postgres", 20, List.of(bulk.id, urgent.id)));
        world.before = call -> assertThat(bulk.desired() + urgent.desired()).isLessThanOrEqualTo(20);
        bulk.queue().send(50_000);
        world.runMinutes(8);
        assertThat(bulk.desired()).isEqualTo(20);

        urgent.arrivalsPerSecond = 10;
        world.runMinutes(8);
        assertThat(bulk.desired()).isEqualTo(2);
        assertThat(urgent.desired()).isEqualTo(18);
        assertThat(world.blocks()).containsOnly(Limit.BUDGET);

        world.writes.clear();
        world.runMinutes(10);
        assertThat(world.writes).as("tasks are not passed to and fro").isEmpty();
    }

    @Test
    void tasksThatHeadwayDoesNotControlStillTakeUpTheBudget() {
        TestService observed = world.add("observed", "queues: [observed], target: 1m, max: 50, mode: observe");
        TestService emails = world.add("emails", 60, 1, 100);
        world.budgets.add(new Budget("postgres", 20, List.of(observed.id, emails.id)));
        observed.resize(15);
        emails.queue().send(5000);
        world.runMinutes(8);

        assertThat(emails.desired()).isEqualTo(5);
    }

    @Test
    void nobodyGrowsIntoABudgetWhoseUseIsUnknown() {
        TestService emails = backloggedBesideAnUndescribedService(18);
        world.broken.add(Call.LOAD);
        world.runMinutes(2);

        assertThat(emails.desired()).isEqualTo(2);
        assertThat(world.latest().decision().limit()).isEqualTo(Limit.BUDGET);
    }

    @Test
    void aServiceThatEcsHasNeverShownHoldsItsBudgetForOneWindow() {
        TestService emails = backloggedBesideAnUndescribedService(0);

        world.runMinutes(4);
        assertThat(emails.desired()).isEqualTo(2);

        world.runMinutes(2);
        assertThat(emails.desired()).isEqualTo(19);
    }

    /** It has two tasks, and shares a budget of 20 with a service that has so many. */
    private TestService backloggedBesideAnUndescribedService(int otherTasks) {
        TestService bulk = world.add("bulk", 60, 1, 100);
        TestService emails = world.add("emails", 60, 1, 100);
        world.budgets.add(new Budget("postgres", 20, List.of(bulk.id, emails.id)));
        bulk.resize(otherTasks);
        emails.resize(2);
        emails.queue().send(5000);
        world.undescribed.add(bulk.id);
        return emails;
    }
}
