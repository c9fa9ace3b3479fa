"""A battle: its model, the tables of its life, and which one a player means.

Everything here is decided from plain values. Whatever touches a roster is in `season/battles`.
"""
