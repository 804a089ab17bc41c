"""The stepper for traced searches."""
