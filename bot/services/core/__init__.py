"""What every service starts from: the request, and the campaign that it opens."""
