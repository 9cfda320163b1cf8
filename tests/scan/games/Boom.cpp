struct FMath {
    static float FInterpTo(float, float, float, float), Pow(float, float), Max(float, float);
};

class ABoom {
    void Tick(float DeltaTime);
    float Length = 0, Wanted = 1, Speed = 12;
};

void ABoom::Tick(float DeltaTime) {
    Length = FMath::FInterpTo(Length, Wanted, DeltaTime, Speed); // found
}
