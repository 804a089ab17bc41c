"""Beneath the searches: their guards, their bookkeeping and their traces."""
