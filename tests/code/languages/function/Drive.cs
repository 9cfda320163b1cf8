// See function_test.sh. Plain C# has no vectors, so there the last two columns are repeats.
using System;
using System.Globalization;
#if UNITY
using UnityEngine;
using Real = System.Single;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);
        public static implicit operator Vector2(Vector3 v) => new Vector2 { x = v.x, y = v.y };
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float k) => new Vector3(a.x * k, a.y * k, a.z * k);
    }
}
#else
using Real = System.Double;
#endif

static class Drive
{
    static SmoothCritical.State critical;
    static SmoothRinging.State ringing;
    static SmoothHeavy.State heavy;
    static SmoothLerp.State lerp;
    static SmoothYaw.State yaw;
    static SmoothTurn.State turn;
#if UNITY
    static SmoothCritical.State spaceState;
    static SmoothLerp.State planeState;
    static Vector3 space;
    static Vector2 plane;
#endif

    static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        var x = new Real[8];
        for (string line; (line = Console.ReadLine()) != null;)
        {
            Real dt = Real.Parse(line.Split(' ')[0]), to = Real.Parse(line.Split(' ')[1]);
            x[6] = x[0] = SmoothCritical.Follow(x[0], to, ref critical, dt);
            x[1] = SmoothRinging.Follow(x[1], to, ref ringing, dt);
            x[2] = SmoothHeavy.Follow(x[2], to, ref heavy, dt);
            x[7] = x[3] = SmoothLerp.Follow(x[3], to, ref lerp, dt);
            x[4] = SmoothYaw.Follow(x[4], to % 7, ref yaw, dt);
            x[5] = SmoothTurn.Follow(x[5], to % 7, ref turn, dt);
#if UNITY
            x[6] = (space = SmoothCritical.Follow(space, new Vector3(1, -to, to), ref spaceState, dt)).z;
            x[7] = (plane = SmoothLerp.Follow(plane, new Vector2 { x = 1, y = to }, ref planeState, dt)).y;
#endif
            Console.WriteLine(string.Join(" ", x));
        }
    }
}
