using System.Numerics;

public class Bob
{
    Vector2 position, velocity, goal = new Vector2(1f, -2f);
    float stiffness = 80f, damping = 6f;

    void Advance(float dt)
    {
        Vector2 force = (goal - position) * stiffness - velocity * damping;
        velocity += force * dt;
        position += velocity * dt;
    }

    static void Main(string[] words)
    {
        var bob = new Bob();
        int fps = int.Parse(words[0]);
        for (int i = 0; i < fps / 2; i++) bob.Advance(1f / fps);
        foreach (var x in new[] { bob.position.X, bob.position.Y, bob.velocity.X, bob.velocity.Y })
            System.Console.WriteLine(x.ToString("R", System.Globalization.CultureInfo.InvariantCulture));
    }
}
