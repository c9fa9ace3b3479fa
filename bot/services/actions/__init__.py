"""Running an action of the rules: its draft, its screens, and each click on them."""
