"""Hints, the tutor and reviews. Each judges a play by what its seat could see."""
