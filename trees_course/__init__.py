"""What belongs to one lesson or one homework: `lesson03.py`, `hw2.py`. `trees` knows none of it."""
