// Prints the nanoseconds that a step takes: SmoothDamp, the function and the class. See scripts/race.
using System;
using System.Diagnostics;
using System.Linq;

static class Race
{
    const int Count = 1000, Frames = 500, Rounds = 9;

    static double SmoothDamp(double x, double target, ref double velocity, double smoothTime, double dt)
    {
        double omega = 2 / Math.Max(smoothTime, 1e-4), z = omega * dt, gap = x - target;
        double left = 1 / (1 + z + 0.48 * z * z + 0.235 * z * z * z);
        double push = (velocity + omega * gap) * dt, next = target + (gap + push) * left;
        bool passes = target > x == next > target;
        velocity = passes ? 0 : (velocity - omega * push) * left;
        return passes ? target : next;
    }

    static void Main()
    {
        double[] x = new double[Count], plain = new double[Count];
        var states = new SmoothSpring.State[Count];
        Spring[] springs = x.Select(_ => new Spring()).ToArray();
        Action<double, double>[] racers = {
            (target, dt) => { for (int i = 0; i < Count; i++) x[i] = SmoothDamp(x[i], target + i, ref plain[i], 0.3, dt * (1 + i * 1e-4)); },
            (target, dt) => { for (int i = 0; i < Count; i++) x[i] = SmoothSpring.Follow(x[i], target + i, ref states[i], dt * (1 + i * 1e-4)); },
            (target, dt) => { for (int i = 0; i < Count; i++) x[i] = springs[i].Follow(target + i, dt * (1 + i * 1e-4)); },
        };
        double[] best = racers.Select(_ => double.PositiveInfinity).ToArray();
        for (int turn = 0; turn < Rounds * racers.Length; turn++)
        {
            int racer = turn % racers.Length;
            var watch = Stopwatch.StartNew();
            for (int frame = 0; frame < Frames; frame++) racers[racer](Math.Sin(frame / 20.0), (1 + 0.1 * Math.Sin(frame)) / 60);
            best[racer] = Math.Min(best[racer], watch.Elapsed.TotalSeconds * 1e9 / Count / Frames);
        }
        Console.WriteLine(string.Join(" ", best));
    }
}
