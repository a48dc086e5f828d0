"""The engine of ID3, C4.5 and C5.0, which takes the steps of many nodes together."""
