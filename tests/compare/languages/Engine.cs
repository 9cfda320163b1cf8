// A stand-in for the little of Unity that the manual's recorder uses, with a game that lerps.
using System;
using System.Globalization;
using System.Reflection;

namespace UnityEngine {
    public struct Vector3 { public float x; }
    public class Transform { public Vector3 position; }
    public class MonoBehaviour { public Transform transform = new Transform(); }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) {} }

    public static class Time {
        public static int captureFramerate;
        public static float deltaTime => 1f / captureFramerate;
    }

    public static class Application {
        public static bool quits;
        public static void Quit() { quits = true; }
    }

    static class Player {
        static void Send(object script, string message) {
            script.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(script, null);
        }

        static void Main() {
            CultureInfo.CurrentCulture = new CultureInfo("de-DE"); // which writes decimal commas
            bool lerps = Environment.GetEnvironmentVariable("LERP") == "1";
            var recorder = new Recorder();
            Console.WriteLine("The engine's own log");
            Send(recorder, "Awake");
            while (!Application.quits) {
                float weight = lerps ? 0.1f : 1 - (float)Math.Exp(-4 * Time.deltaTime);
                recorder.transform.position.x += (1 - recorder.transform.position.x) * weight;
                Send(recorder, "LateUpdate");
            }
        }
    }
}
