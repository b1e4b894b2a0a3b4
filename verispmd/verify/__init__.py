"""The engine: asks a rule about calls, decides its answers, and groups and shrinks its failures."""
