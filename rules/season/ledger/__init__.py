"""What a pack has paid: records that each have one writer, and the fold that totals them."""
