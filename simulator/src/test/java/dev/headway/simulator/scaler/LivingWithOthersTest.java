package dev.headway.simulator.scaler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headway.core.config.QueueConfig;
import dev.headway.core.config.ServiceConfig;
import dev.headway.core.decision.Decision;
import dev.headway.core.decision.Evaluation;
import dev.headway.core.decision.Limit;
import dev.headway.core.decision.ServiceStatus;
import dev.headway.core.event.Event;
import dev.headway.core.event.EventBody;
import dev.headway.simulator.loop.Call;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LivingWithOthersTest {
    private final TestAccount world = new TestAccount();

    @Test
    void aResetCountIsPutBackInFullAtTheNextPollEvenUnderAnAlarm() {
        TestService emails = world.add("emails", "queues: [emails], target: 60s, max: 100, holdOnAlarms: db");
        world.account.cloudWatch.setAlarm("db", false);
        emails.arrivalsPerSecond = 8;
        world.runMinutes(15);
        int before = emails.desired();
        world.account.cloudWatch.setAlarm("db", true);
        emails.resize(2);
        world.writes.clear();
        world.runMinutes(1);

        assertThat(world.writes.get(0).desired()).isEqualTo(before);
    }

    @Test
    void aServiceWithAnotherScalerIsReportedAndLeftAlone() {
        TestService emails = world.add("emails", 60, 1, 5);
        emails.resize(9);
        world.policies.put(emails.id, List.of("cpu-tracking"));
        world.runMinutes(8);
        assertThat(world.writes).isEmpty();
        assertThat(world.announced(EventBody.ScalingBlocked.class))
                .singleElement()
                .satisfies(block -> assertThat(block.explanation()).contains("cpu-tracking"));

        world.policies.put(emails.id, List.of());
        world.runMinutes(4);
        assertThat(emails.desired()).isEqualTo(1);
        assertThat(world.announced(EventBody.ScalingResumed.class)).hasSize(1);
    }

    @Test
    void observingBesideAnotherScalerShowsWhatHeadwayWouldDo() {
        TestService emails = world.add("emails", "queues: [emails], target: 60s, max: 50, mode: observe");
        emails.resize(9);
        world.policies.put(emails.id, List.of("cpu-tracking"));
        world.runMinutes(8);

        assertThat(world.blocks()).isEmpty();
        Decision recorded = world.account
                .operatorTable
                .decisions(emails.id, world.now(), 1)
                .valueOrNull()
                .get(0)
                .decision();
        assertThat(List.of(recorded.from(), recorded.to())).containsExactly(9, 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 90})
    void aRemovedServiceKeepsItsCountAndIsObservedAgainWhenItReturns(int minutesAway) {
        TestService emails = world.add("emails", 120, 1, 50);
        world.runMinutes(8);
        ServiceConfig config = world.configs.remove(0);
        emails.resize(8);
        world.runMinutes(minutesAway);
        world.configs.add(config);
        world.runMinutes(4);
        assertThat(emails.desired()).isEqualTo(8);

        world.runMinutes(3);
        assertThat(emails.desired()).isEqualTo(1);
    }

    @Test
    void changingTheConfigurationKeepsWhatWasLearned() {
        TestService emails = world.add("emails", 120, 0, 50);
        emails.jobSeconds = 3;
        emails.queue().send(200);
        world.runMinutes(15);
        world.configs.set(
                0,
                ServiceConfig.of(
                        emails.id, List.of(new QueueConfig(emails.queue().id(), Duration.ofMinutes(9))), 0, 9));
        world.coldRun();

        assertThat(world.latest().queues().get(0).jobSeconds()).isBetween(2.7, 3.3);
        assertThat(world.latest().capacity().slotsPerTask()).isEqualTo(2);
    }

    @Test
    void theStatusHasTheOpenIncidentTheBlockAndABoundedSeries() {
        TestService emails = world.add("emails", 60, 1, 1);
        emails.queue().send(2000);
        world.runMinutes(40);

        assertThat(world.account.operatorTable.statuses().valueOrNull())
                .singleElement()
                .satisfies(status -> {
                    assertThat(status.latest()).isEqualTo(world.latest());
                    assertThat(status.incidents())
                            .extracting(ServiceStatus.Incident::id)
                            .containsExactly(world.announced(EventBody.SlaBreached.class)
                                    .get(0)
                                    .incidentId());
                    assertThat(status.block().limit()).isEqualTo(Limit.MAX);
                    assertThat(status.series())
                            .hasSize(ServiceStatus.POINTS)
                            .extracting(ServiceStatus.Point::waitPercent)
                            .isSorted();
                });
        assertThat(world.account
                        .operatorTable
                        .decisions(emails.id, world.now(), 100)
                        .valueOrNull())
                .hasSizeBetween(1, 4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"queues: [texts]", "queues: [texts, e*], exclude: emails", "cpu: 60"})
    void takingAQueueOutOfTheConfigurationEndsItsBreachItsBlockAndItsFuse(String left) {
        TestService emails = world.add("emails", "queues: [emails, texts], target: 60s, max: 2");
        world.listed.add(emails.queue().id());
        emails.failing = true;
        emails.queue().send(500);
        world.runMinutes(5);
        world.configs.set(
                0,
                TestAccount.read("services: {emails: {cluster: prod, target: 60s, max: 2, " + left + "}}")
                        .services()
                        .get(0));
        emails.failing = false;
        world.runMinutes(25);

        assertThat(world.announced(EventBody.SlaRecovered.class))
                .extracting(EventBody.SlaRecovered::incidentId)
                .containsExactly(
                        world.announced(EventBody.SlaBreached.class).get(0).incidentId());
        assertThat(world.announced(EventBody.ScalingResumed.class))
                .extracting(EventBody.ScalingResumed::blockId)
                .containsExactlyElementsOf(world.announced(EventBody.ScalingBlocked.class).stream()
                        .map(EventBody.ScalingBlocked::blockId)
                        .distinct()
                        .toList())
                .isNotEmpty();
        assertThat(world.announced(EventBody.FuseRecovered.class)).hasSize(1);
    }

    @Test
    void aCountThatLagsHeadwaysOwnWriteIsNotTakenForAReset() {
        TestService emails = world.add("emails", 60, 1, 50);
        world.runMinutes(6);
        emails.lagCount(12);
        world.writes.clear();
        emails.queue().send(200);
        world.runMinutes(1);

        assertThat(world.writes).isNotEmpty().doesNotHaveDuplicates();
        assertThat(world.announced(EventBody.ServiceScaled.class))
                .filteredOn(scaled -> scaled.from() == 1)
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"true, 500", "false, 500", "true, 3", "false, 3"})
    void twoServicesOnOneQueueGrowForOneBacklogBetweenThem(boolean sdk, int smallerMax) {
        TestAccount alone = new TestAccount();
        TestService single = alone.add("a", "queues: [jobs], target: 5m, max: 500, interruptible: true");
        TestService first = world.add("a", "queues: [jobs], target: 5m, max: 500, interruptible: true");
        TestService second = world.add("b", "queues: [jobs], target: 5m, interruptible: true, max: " + smallerMax);
        List.of(single, first, second).forEach(service -> service.newTasksHaveSdk = sdk);
        single.arrivalsPerSecond = 1;
        first.arrivalsPerSecond = 1;
        alone.runMinutes(20);
        world.runMinutes(20);

        single.queue().send(3000);
        first.queue().send(3000);
        alone.runMinutes(20);
        world.runMinutes(20);

        Map<Instant, Integer> together = world.evaluations.stream()
                .collect(
                        Collectors.toMap(Evaluation::at, poll -> poll.decision().to(), Integer::sum));
        assertThat(Collections.max(together.values())).isLessThan(alone.mostTasks() * 4 / 3);
        assertThat(first.waits).allMatch(wait -> wait <= 315);
        assertThat(first.desired() + second.desired()).isLessThanOrEqualTo(8);
    }

    @Test
    void aCountThatIsResetAgainAndAgainIsACompetitor() {
        TestService service = world.add("emails", 60, 6, 10);
        world.runMinutes(10);

        world.before = call -> service.resize(call == Call.DESCRIBE ? 2 : service.desired());
        world.runMinutes(8);
        assertThat(world.writes).hasSizeLessThanOrEqualTo(4);
        assertThat(world.blocks()).containsExactly(Limit.COMPETITOR);

        world.before = call -> {};
        world.runMinutes(10);
        assertThat(service.desired()).isEqualTo(6);
    }

    @Test
    void aStallIsAnnouncedThoughAnotherServiceHoldsSomeOfTheQueuesMessages() {
        TestService deaf = world.add("a", "queues: [jobs], target: 1m, min: 2, max: 2");
        TestService hung = world.add("b", "queues: [jobs], target: 1m, min: 2, max: 2");
        deaf.arrivalsPerSecond = 1.2;
        world.runMinutes(10);

        deaf.setDeaf(true);
        hung.ecs.setFrozen(true);
        world.runMinutes(3);

        assertThat(world.events.stream().filter(event -> event.body() instanceof EventBody.SlaBreached))
                .extracting(Event::service)
                .contains(deaf.id);
    }
}
