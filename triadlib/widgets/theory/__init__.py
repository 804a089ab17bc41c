"""The editors and steppers for matrix games, behaviour strategies and CFR."""
