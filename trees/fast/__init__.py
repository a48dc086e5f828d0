"""The vectorised searches. Each gives what a plain function in `learners` gives, sooner.

The CART grower takes a whole level at a time, as in SLIQ and SPRINT. Read it in this order:
grower, level, cuts, scan, sorting, counting, ranked, subsets, search, surrogates, ensemble.
"""
