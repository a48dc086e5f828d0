"""CART's engine, which takes a whole level at a time, as in SLIQ and SPRINT. Read in this order:

grower, level, cuts, sweep, sorting, counting, subsets, search, surrogates, ensemble.
"""
