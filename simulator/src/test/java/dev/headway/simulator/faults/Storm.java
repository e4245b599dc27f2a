package dev.headway.simulator.faults;

import dev.headway.simulator.loop.Call;
import dev.headway.simulator.world.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** One seed's troubles. Each seed has only some, as all at once would hide each other. */
final class Storm {
    /** No trouble lasts beyond this. */
    static final double END = 26 * 60;

    private final List<Episode> episodes = new ArrayList<>();
    private final List<Episode> raging = new ArrayList<>();
    private final SplittableRandom random;

    /**
     * A trouble and its time.
     *
     * @param service null if it strikes all
     * @param rate the chance that it strikes, each time that it could
     * @param calls those that it strikes, if it is about calls
     */
    record Episode(Trouble trouble, TroubledService service, double from, double to, double rate, Set<Call> calls) {
        boolean covers(TroubledService other) {
            return service == null || service == other;
        }

        @Override
        public String toString() {
            boolean ofCalls = EnumSet.of(Trouble.THROTTLING, Trouble.TIMEOUTS, Trouble.PARTIAL_BATCHES, Trouble.DENIED)
                    .contains(trouble);
            return String.format(
                    Locale.ROOT,
                    "%.0f to %.0f s: %s of %s at %.0f%% %s",
                    from,
                    to,
                    trouble,
                    service == null ? "all" : service.id.name(),
                    100 * rate,
                    ofCalls ? calls : "");
        }
    }

    Storm(List<TroubledService> services, Clock clock, SplittableRandom random) {
        this.random = random;
        // The guards that learn can be held to their word only while the scaler sees clearly.
        boolean inPlainSight = random.nextInt(4) == 0;
        List<Trouble> troubles = Arrays.stream(Trouble.values())
                .filter(trouble -> trouble != Trouble.SPOT_DROUGHT && trouble != Trouble.HELD_MESSAGES)
                .filter(trouble -> !inPlainSight || trouble.side == Trouble.Side.SERVICE)
                .toList();
        for (int left = random.nextInt(2, inPlainSight ? 10 : 24); left > 0; left--) {
            Trouble trouble = troubles.get(random.nextInt(troubles.size()));
            TroubledService service =
                    trouble.side == Trouble.Side.SCALER ? null : services.get(random.nextInt(services.size()));
            double from = random.nextDouble(60, inPlainSight ? END / 2 : END - 120);
            double to =
                    Math.min(END, from + random.nextDouble(20, inPlainSight ? END : random.nextBoolean() ? 240 : 1200));
            Set<Call> calls = EnumSet.allOf(Call.class);
            calls.removeIf(call -> random.nextInt(3) > 0);
            double rate = random.nextInt(3) == 0 ? 1 : random.nextDouble(0.05, 0.7);
            add(new Episode(trouble, service, from, to, rate, calls), clock);
        }
    }

    void add(Episode episode, Clock clock) {
        episodes.add(episode);
        clock.at(episode.from, () -> raging.add(episode));
        clock.at(episode.to, () -> raging.remove(episode));
        episodes.sort(Comparator.comparingDouble(Episode::from));
    }

    List<Episode> episodes() {
        return episodes;
    }

    boolean on(Trouble trouble, TroubledService service) {
        for (Episode episode : raging) {
            if (episode.trouble == trouble && episode.covers(service)) {
                return true;
            }
        }
        return false;
    }

    boolean strikes(Trouble trouble, TroubledService service) {
        return strikes(trouble, service, null);
    }

    boolean strikes(Trouble trouble, TroubledService service, Call call) {
        for (Episode episode : raging) {
            if (episode.trouble == trouble
                    && episode.covers(service)
                    && (call == null || episode.calls.contains(call))
                    && (trouble == Trouble.DENIED || random.nextDouble() < episode.rate)) {
                return true;
            }
        }
        return false;
    }

    /** Whether one of the chosen troubles touched the service, or one that shares its queues, between two times. */
    boolean touched(TroubledService service, double from, double to, Predicate<Trouble> chosen) {
        for (Episode episode : episodes) {
            boolean near = episode.service == null || episode.service.sharesWith(service);
            if (episode.from <= to && episode.to >= from && near && chosen.test(episode.trouble)) {
                return true;
            }
        }
        return false;
    }

    /** Whether an episode of this trouble was over by the given time. */
    boolean past(Trouble trouble, TroubledService service, double time) {
        return episodes.stream().anyMatch(each -> each.trouble == trouble && each.covers(service) && each.to <= time);
    }

    /** Whether this trouble lasted from one time to the other, and no other touched the service. */
    boolean alone(Trouble trouble, TroubledService service, double from, double to) {
        return episodes.stream()
                        .anyMatch(each ->
                                each.trouble == trouble && each.covers(service) && each.from <= from && each.to >= to)
                && !touched(service, from - 60, to, other -> other != trouble);
    }

    /** Whether nothing hindered the scaler's view of the service between two times. */
    boolean clear(TroubledService service, double from, double to) {
        return !touched(service, from, to, trouble -> trouble.side != Trouble.Side.SERVICE);
    }
}
