"""Test sets: analogy questions and scored pairs of words."""
