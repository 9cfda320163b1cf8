// Enough of UnityEngine to compile an export, and to evaluate it as Unity's reference describes.
namespace UnityEngine
{
    public enum WrapMode { ClampForever, Loop }

    public struct Keyframe
    {
        public float time, value, inTangent, outTangent;

        public Keyframe(float time, float value, float inTangent, float outTangent)
        {
            this.time = time;
            this.value = value;
            this.inTangent = inTangent;
            this.outTangent = outTangent;
        }
    }

    public class AnimationCurve
    {
        public WrapMode preWrapMode, postWrapMode;
        readonly Keyframe[] keys;

        public AnimationCurve(params Keyframe[] keys) { this.keys = keys; }

        public float Evaluate(float time)
        {
            int next = System.Array.FindIndex(keys, key => key.time > time);
            if (next < 0) return keys[keys.Length - 1].value;
            Keyframe a = keys[next - 1], b = keys[next];
            if (float.IsInfinity(a.outTangent) || float.IsInfinity(b.inTangent)) return a.value;
            float width = b.time - a.time, u = (time - a.time) / width, v = 1 - u;
            return v * v * ((1 + 2 * u) * a.value + u * width * a.outTangent) +
                   u * u * ((1 + 2 * v) * b.value - v * width * b.inTangent);
        }
    }
}

static class Program
{
    static void Main(string[] arguments)
    {
        int points = int.Parse(arguments[0]);
        var curve = demo.Create();
        for (int i = 0; i <= points; i++)
        {
            float value = curve.Evaluate(demo.Duration * i / points);
            System.Console.WriteLine(value.ToString("R", System.Globalization.CultureInfo.InvariantCulture));
        }
    }
}
