"""Settings, the one-pair step, the batched engine and what they share."""
