using UnityEngine;

public class Player : MonoBehaviour
{
    [SerializeField] float sharpness = 8f;
    public float x, v, to = 1f, lean, roll, zoom, glow, fade, t, shake = 1f, thrust, health = 100f;
    public Vector3 offset, sway, aim;
    bool jumpQueued;
    Follower follower = new Follower();

    void Update()
    {
        lean = Mathf.Lerp(lean, to, sharpness * Time.deltaTime); // found
        float blend = 4f * Time.deltaTime;
        roll = Mathf.Lerp(roll, to, blend); // found
        zoom = Mathf.Lerp(zoom, to, blend); // found
        if (shake > 0.01f) shake *= 0.9f; // found
        thrust = Mathf.SmoothStep(thrust, to, Time.deltaTime * 12f); // found
        Swing();
        Sway();
        follower.Advance(Time.deltaTime);

        glow = Mathf.Lerp(glow, to, 1f - Mathf.Exp(-sharpness * Time.deltaTime));
        t += Time.deltaTime;
        fade = Mathf.Lerp(fade, to, t);
        float mixed = Mathf.Lerp(lean, roll, 0.5f);
        mixed *= 0.9f;
        if (Input.GetKeyDown("space")) health *= 0.9f;
        if (jumpQueued) { jumpQueued = false; health *= 0.95f; }
        for (int i = 0; i < 3; i++) health *= 0.99f;
        string text = "x = Mathf.Lerp(x, to, 0.1f);"; // x *= 0.9f;
        fade *= 0.9f; // settle: ignore
    }

    void Swing()
    {
        v += (to - x) * 0.2f; // found
        v *= 0.8f;
        x += v;
    }

    void Sway()
    {
        sway += (aim - offset) * 40f * Time.deltaTime; // found
        sway -= sway * 4f * Time.deltaTime;
        offset += sway * Time.deltaTime;
    }

    void FixedUpdate() { Brake(); }
    void Brake() { v -= v * 2f * Time.deltaTime; }
    void OnHit() { health *= 0.9f; }
}

public class Follower
{
    public float gap = 1f;
    public void Advance(float seconds) => gap -= gap * 3f * seconds; // found
}
