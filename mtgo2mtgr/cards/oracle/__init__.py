"""Compiles rules text into abilities and effects."""
