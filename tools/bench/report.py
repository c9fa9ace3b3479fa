class Report:
    """Prints each figure beside its ceiling, and remembers any miss."""

    def __init__(self):
        self.misses = 0

    def figure(self, name, detail):
        print(f"      {name:<44} {detail}", flush=True)

    def check(self, name, detail, met):
        self.misses += not met
        print(f"{'ok  ' if met else 'MISS'}  {name:<44} {detail}", flush=True)

    def ratio(self, name, ours, theirs, most, unit):
        detail = f"{ours:7.2f} {unit}  {ours / theirs:.2f}x (at most {most}x)"
        self.check(name, detail, ours <= theirs * most)
