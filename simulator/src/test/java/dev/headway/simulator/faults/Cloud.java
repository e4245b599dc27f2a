package dev.headway.simulator.faults;

import dev.headway.core.config.Config;
import dev.headway.core.config.file.ConfigReader;
import dev.headway.core.config.file.ConfigResult;
import dev.headway.core.observe.ServiceOverride;
import dev.headway.core.port.Ports;
import dev.headway.core.state.ServiceState;
import dev.headway.core.value.Seconds;
import dev.headway.core.value.Timing;
import dev.headway.simulator.world.Account;
import dev.headway.simulator.world.Clock;
import dev.headway.simulator.world.Queue;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** One seed's account: its services, and what befalls them. */
final class Cloud {
    /** In one seed of so many, the first service has a Spot twin. In another, the last one holds messages. */
    static final int SEEDS_A_TWIN = 5;

    /** In one seed of so many, the first two services consume the same queues. */
    private static final int SEEDS_A_SHARED_QUEUE = 20;

    final Account account = new Account(Instant.parse("2027-01-04T09:00:00Z"));
    final Clock clock = account.clock;
    final Turns turns = new Turns(account);
    final List<TroubledService> services = new ArrayList<>();
    final Operator operator = new Operator(this);
    private final Map<Object, TroubledService> owners = new HashMap<>();
    final List<String> log = new ArrayList<>();
    final Storm storm;
    final Config config;
    final Timing timing;
    final SplittableRandom random;

    /** The services that share {@link #budget}, if any do. */
    final List<TroubledService> budgeted;

    final int budget;

    /** Lets a test put a fault into the scaler itself. */
    UnaryOperator<Ports> rewiring = UnaryOperator.identity();

    boolean trafficEnded;

    Cloud(long seed) {
        random = new SplittableRandom(seed).split();
        for (String name : List.of("alpha", "bravo", "charlie")) {
            Profile drawn = Profile.draw(name, random);
            boolean shares = services.size() == 1 && seed % SEEDS_A_SHARED_QUEUE == 8;
            services.add(
                    new TroubledService(shares ? drawn.beside(services.get(0).profile) : drawn, this, random.split()));
        }
        TroubledService first = services.get(0);
        first.twin =
                seed % SEEDS_A_TWIN == 0 ? new TroubledTwin(first, this, new SplittableRandom(~seed).split()) : null;
        budgeted = random.nextInt(3) == 0 ? services.subList(0, 2) : List.of();
        budget = random.nextInt(20, 28);
        String yaml = services.stream()
                        .map(service -> service.profile.yaml(service.twin == null ? "" : service.twin.yaml()))
                        .collect(Collectors.joining(", ", "services: {", "}\n"))
                + (budgeted.isEmpty() ? "" : "budgets: {shared: {max: " + budget + ", services: [alpha, bravo]}}");
        config = ((ConfigResult.Valid) ConfigReader.read(yaml, Account.HOME)).config();
        timing = Timing.everyMinute(Duration.ofSeconds(new int[] {10, 10, 10, 10, 20, 60}[random.nextInt(6)]));
        storm = new Storm(services, clock, random.split());
        if (first.twin != null) {
            first.twin.drawDroughts(storm);
        }
        if (seed % SEEDS_A_TWIN == 1) {
            TroubledService last = services.get(2);
            last.heldFrom = new SplittableRandom(~seed).nextDouble(60, Storm.END / 2);
            storm.add(new Storm.Episode(Trouble.HELD_MESSAGES, last, last.heldFrom, Storm.END, 1, Set.of()), clock);
        }
        for (Storm.Episode episode : storm.episodes()) {
            if (episode.trouble().side == Trouble.Side.SERVICE) {
                clock.at(episode.from(), () -> begin(episode, episode.service()));
            }
        }
    }

    double now() {
        return clock.now();
    }

    double pollSeconds() {
        return Seconds.of(timing.poll());
    }

    void note(String what) {
        log.add(Math.round(now()) + " s: " + what);
    }

    ServiceState stored(TroubledService service) {
        return account.stateTable.load(List.of(service.id)).get(service.id).valueOrNull();
    }

    /** Every queue, prefix, alarm and report address has its service's name in it. */
    TroubledService owner(Object key) {
        return owners.computeIfAbsent(
                key,
                named -> services.stream()
                        .filter(service -> named.toString().contains(service.id.name()))
                        .findFirst()
                        .orElseThrow());
    }

    /** The services that need the answer about this key: its owner, and any that shares a queue which it names. */
    List<TroubledService> readers(Object key) {
        TroubledService owner = owner(key);
        return owner.sharesQueues() && key.toString().contains(owner.profile.queueName() + '-')
                ? services.stream().filter(owner::sharesWith).toList()
                : List.of(owner);
    }

    private void begin(Storm.Episode episode, TroubledService service) {
        Queue queue = service.queues.get(0);
        int least = random.nextInt(6);
        switch (episode.trouble()) {
            case PURGE -> queue.purge();
            case REDRIVE -> {
                queue.send((int) (600 * episode.rate() * service.profile.arrivalsPerSecond()));
                queue.redrive();
            }
            case SPOT_LOSS -> service.lose(episode.rate());
            case DEPLOYMENT -> service.deploy();
            case COUNT_RESET -> {
                if (!service.profile.observed()) {
                    service.reset(
                            service.twin == null ? service.id : service.twin.either(),
                            random.nextInt(4) == 0 ? service.profile.max() + 3 : random.nextInt(2));
                    note("somebody sets " + service.id.name() + " to " + service.desired());
                }
            }
            case PAUSE ->
                operator.give(
                        episode,
                        random.nextBoolean() ? ServiceOverride.Kind.PAUSE : ServiceOverride.Kind.RELEASE,
                        null,
                        null);
            case SCALE_OVERRIDE -> operator.give(episode, ServiceOverride.Kind.SCALE, least, least + random.nextInt(4));
            default -> {}
        }
    }
}
