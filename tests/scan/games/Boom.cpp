struct FMath {
    static float FInterpTo(float, float, float, float), Pow(float, float);
    static double Pow(double, double);
    template <class T> static T Max(T, T);
};

class ABoom {
    void Tick(float DeltaTime);
    float Length = 0, Wanted = 1, Speed = 12, Shake = 1, Damping = 0.9f;
};

void ABoom::Tick(float DeltaTime) {
    Length = FMath::FInterpTo(Length, Wanted, DeltaTime, Speed); // found
    Shake *= Damping; // found
}
