"""Corpora, vectors and questions that go by a name: built in, or downloaded."""
