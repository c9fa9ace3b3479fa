"""A roster that comes from `/roster export`, for a new season or another server."""
