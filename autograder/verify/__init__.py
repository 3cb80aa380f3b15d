"""Tests an assignment's tests, on programs whose right marks are known."""
