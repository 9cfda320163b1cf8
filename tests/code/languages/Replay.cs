// Replays the trace (see trace.c) on the generated C# that it is compiled with.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
#if UNITY
using UnityEngine;
#else
using System.Numerics;
#endif

static class Replay
{
    static readonly Dictionary<string, object> Words = new Dictionary<string, object> {
        { "true", true }, { "false", false }, { "throws", "throws" }, { "nan", double.NaN },
        { "inf", double.PositiveInfinity }, { "-inf", double.NegativeInfinity } };
    static readonly Dictionary<string, Type> Classes = new Dictionary<string, Type>();
    static object state, spare, understudy;
    static int comparisons, mismatches;
    static string shown;

    static string Pascal(string name) => string.Concat(name.Split('_').Select(w => char.ToUpper(w[0]) + w.Substring(1)));

    static object Parse(string text)
    {
        if (text[0] == '[') return text.Trim('[', ']').Split(',').Where(x => x != "").Select(x => (double)Parse(x)).ToArray();
        if (text[0] == '#') return long.Parse(text.Substring(1), CultureInfo.InvariantCulture);
        return Words.ContainsKey(text) ? Words[text] : double.Parse(text, CultureInfo.InvariantCulture);
    }

    // A recipe that was generated alone is in a namespace of its own.
    static Type ClassOf(string recipe)
    {
        string name = Pascal(recipe);
#if UNITY
        if (recipe == "camera") name = "CameraRig";
#endif
        if (!Classes.ContainsKey(recipe)) Classes[recipe] = Type.GetType($"alone_{recipe}.{name}") ?? Type.GetType(name, true);
        return Classes[recipe];
    }

    static FieldInfo Field(object owner, string name) =>
        owner.GetType().GetField(Pascal(name)) ?? owner.GetType().GetField(Pascal(name) + "_");

    static object Reach(object owner, IEnumerable<string> names) => names.Aggregate(owner, (part, name) =>
        Field(part, name)?.GetValue(part) ?? part.GetType().GetProperty(Pascal(name))?.GetValue(part) ??
        throw new MissingFieldException("there is no " + Pascal(name)));

    static MethodInfo Method(object owner, string name, params object[] arguments) =>
        owner.GetType().GetMethod(Pascal(name), Type.GetTypeArray(arguments)) ??
        throw new MissingMethodException($"there is no {Pascal(name)} for these arguments");

    static object Call(object owner, string name, params object[] arguments) =>
        Method(owner, name, arguments).Invoke(owner, arguments);

    static bool Matches(object found, object wanted, double tolerance)
    {
        if (wanted is double[] list)
            return found is double[] other && other.Length >= list.Length &&
                   Enumerable.Range(0, list.Length).All(i => Matches(other[i], list[i], tolerance));
        comparisons++;
        if (wanted is bool || wanted is string || found is string || found == null || found is Array) return wanted.Equals(found);
        double a = Convert.ToDouble(found), b = Convert.ToDouble(wanted);
        return a == b || Math.Abs(a - b) <= tolerance * Math.Max(Math.Abs(b), 0.01);
    }

    static object Show(object value) => value is double[] list ? string.Join(",", list) : value;

    static void Hold(string name, object found, object wanted, double tolerance = 1e-9)
    {
        if (!Matches(found, wanted, tolerance)) throw new Exception($"{name} is {Show(found)}, not {Show(wanted)}");
    }

    static void Fill(object def, string[] pairs)
    {
        foreach (string[] pair in pairs.Select(word => word.Split('=')))
        {
            object value = Parse(pair[1]);
            FieldInfo field = Field(def, pair[0]);
            if (field == null) def.GetType().GetProperty(Pascal(pair[0])).SetValue(def, value);
            else field.SetValue(def, field.FieldType.IsEnum ? Enum.ToObject(field.FieldType, value) : Convert.ChangeType(value, field.FieldType));
        }
    }

    static Type DefinitionOf(Type type) => Type.GetType(type.FullName + "Def", true);

    static object Definition(Type type, string[] pairs)
    {
        object def = Activator.CreateInstance(DefinitionOf(type));
        Fill(def, pairs);
        return def;
    }

    static object Make(Type type) => Activator.CreateInstance(type);

    static T Bind<T>(object owner, string name, params object[] arguments) =>
        (T)(object)Delegate.CreateDelegate(typeof(T), owner, Method(owner, name, arguments));

    // A copy makes the same call first, so that the runtime has done its own work before the count.
    static T WithoutAllocating<T>(Func<object, Func<T>> bind)
    {
        Call(understudy, "copy_from", state);
        bind(understudy)();
        Func<T> call = bind(state);
        long before = GC.GetAllocatedBytesForCurrentThread();
        T result = call();
        long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
        return bytes == 0 ? result : throw new Exception($"it allocates {bytes} bytes");
    }

    static bool Step(double dt) => WithoutAllocating<bool>(owner =>
    {
        var step = Bind<Func<double, bool>>(owner, "step", dt);
        return () => step(dt);
    });

    static object Perform(Type type, string call, string[] words)
    {
        switch (call)
        {
            case "new":
                state = Make(type);
                understudy = Make(type);
                try { if (words.Length > 0) state = Activator.CreateInstance(type, Definition(type, words)); }
                catch (TargetInvocationException error) when (error.InnerException is ArgumentException) { return false; }
                return true;
            case "tune": return Call(state, call, Definition(type, words));
            case "tune_some":
                return type.GetMethod("Tune", new[] { typeof(Action<>).MakeGenericType(DefinitionOf(type)) })
                    .Invoke(state, new object[] { (Action<object>)(def => Fill(def, words)) });
            case "step": return Step((double)Parse(words[0]));
            case "save": // It goes on with the copy, which shows anything that was not copied.
                spare = state;
                state = Make(type);
                return Call(state, "copy_from", spare);
            case "restore": return Call(state, "copy_from", spare);
        }
        string[] path = call.Split('.');
        try { return Call(Reach(state, path.Take(path.Length - 1)), path.Last(), words.Select(Parse).ToArray()); }
        catch (TargetInvocationException error) when (error.InnerException is ArgumentException) { return "throws"; }
    }

    // Each vector is also a property in the engine's type, which must give the same numbers.
    static void HoldAccessors(string[] path, object wanted)
    {
        object owner = Reach(state, path.Take(path.Length - 1));
        string field = Pascal(path.Last());
        if (!(wanted is double[] list) || path.Contains("target") && path.Length > 1) return;
        string name = field == "X" ? "Position" : field == "V" ? "Velocity" : field == "Q" ? "Rotation" :
            field + (list.Length == 4 ? "Rotation" : "Vector");
        double[] floats = list.Select(x => (double)(float)x).ToArray();
        Hold(name, Doubles(Reach(owner, new[] { name })), floats, 1.2e-7);
        if (field == "X" && list.Length == 3)
            Hold("Position2D", Doubles(Reach(owner, new[] { "Position2D" })), floats.Take(2).ToArray(), 1.2e-7);
    }

    // Only the first mismatch of a recipe is shown, since the rest tend to follow from it.
    static void Try(string recipe, string where, Action action)
    {
        try { action(); }
        catch (Exception error)
        {
            if (recipe != shown) Console.WriteLine($"{recipe}, {where}: {(error.InnerException ?? error).Message}");
            shown = recipe;
            mismatches++;
        }
    }

    static double[] Doubles(object vector) => vector.GetType().GetFields(BindingFlags.Public | BindingFlags.Instance)
        .Select(field => (double)(float)field.GetValue(vector)).ToArray();

    // The engine's type gives what an array gives, within a float's rounding.
    static void FollowsAlike<T>(string recipe, Func<float, T> path) => Try(recipe, "follow with a " + typeof(T).Name, () =>
    {
        object plain = Make(ClassOf(recipe));
        state = Make(ClassOf(recipe));
        understudy = Make(ClassOf(recipe));
        for (int frame = 1; frame <= 60; frame++)
        {
            T to = path(frame / 20f);
            T found = WithoutAllocating<T>(owner =>
            {
                var follow = Bind<Func<T, double, T>>(owner, "follow", to, 0.02);
                return () => follow(to, 0.02);
            });
            Hold("the array's result", Call(plain, "follow", Doubles(to), 0.02), Doubles(found), 1.2e-7);
        }
    });

    static void Main()
    {
        int lines = 0;
        foreach (string line in File.ReadLines("trace"))
        {
            string[] words = line.Split(' ');
            int arrow = Array.IndexOf(words, "->");
            Try(words[0], $"line {++lines}, {words[1]}", () =>
            {
                object found = Perform(ClassOf(words[0]), words[1], words.Take(arrow).Skip(2).ToArray());
                if (words[arrow + 1] != "none") Hold("the result", found, Parse(words[arrow + 1]));
                foreach (string[] pair in words.Skip(arrow + 2).Select(word => word.Split('=')))
                {
                    Hold(pair[0], Reach(state, pair[0].Split('.')), Parse(pair[1]));
                    HoldAccessors(pair[0].Split('.'), Parse(pair[1]));
                }
            });
        }
        foreach (string recipe in new[] { "decay", "spring", "chase", "leash" })
        {
            FollowsAlike(recipe, t => new Vector2(3 * t, -t * t));
            FollowsAlike(recipe, t => new Vector3(3 * t, -t * t, 5 - t));
        }
        FollowsAlike("rotate", t => new Quaternion(t, -0.5f * t, 0.2f, 1 - t));
        Console.WriteLine($"{lines} lines, {comparisons} comparisons, {mismatches} mismatches");
    }
}
