"""Neutral screens in, Discord messages out. The only package that knows Discord's limits."""
