"""The public calls: they check arguments, encode the table and show progress."""
