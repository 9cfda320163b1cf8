// See manners_test.sh. After one smooth time, a critical spring has gone 1 - 3 / e^2 of the way.
using System;
using System.Linq;
using Game.Feel;
using UnityEngine;

// As in DOTween, and in a game that has classes of these names.
enum Ease { Linear }
class Goal { }
class Response { }

static class Manners
{
    static void Check(string name, bool passed) => Console.WriteLine($"{(passed ? "ok" : "FAIL")} C#: {name}");

    static bool Reaches(SpringDef def, double seconds, double wanted)
    {
        var spring = new Spring(def);
        spring.SetTarget(1);
        spring.Step(seconds);
        return Math.Abs(spring.X[0] - wanted) < 1e-12;
    }

    static bool Throws(Action action)
    {
        try { action(); }
        catch (ArgumentException) { return true; }
        return false;
    }

    static string Inspected(Type type) => string.Join(" ", type.GetFields().Select(field => field.Name));

    static void Main()
    {
        Check("SmoothTime", Reaches(new SpringDef { SmoothTime = 0.5 }, 0.5, 1 - 3 * Math.Exp(-2)));
        Check("Frequency and Bounce", Reaches(new SpringDef { Frequency = 2, Bounce = 1 }, 0.25, 2));
        Check("the Inspector shows a spring's terms", Inspected(typeof(SpringDef)) == "SmoothTime Bounce Wrap From Velocity");
        Check("the Inspector shows a half-life", Inspected(typeof(DecayDef)) == "HalfLife Wrap From");
        Check("NaN throws", Throws(() => new Spring().Follow(float.NaN, 0.1)));
        Check("NaN in a vector throws", Throws(() => new Decay().Follow(new Vector2(1, float.NaN), 0.1)));
        Check("Ease is in the namespace", new Game.Feel.Ease(new EaseDef { Family = EaseFamily.Back }).Done);
    }
}
