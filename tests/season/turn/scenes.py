"""Giving orders, revealing them and fighting the attacks, through the bot."""

from rules.season.ledger import current
from tests.season.play.scenes import begin, holders, read


def places(*entries):
    return "place = [\n" + "".join(f"  {{ {entry} }},\n" for entry in entries) + "]\n"


def offered(player):
    labels = [option["label"] for option in player.screen.questions[0].options]
    return [label for label in labels if label != "None of them"]


async def order(player, answers):
    await player.run("campaign order", answers)


async def reveal(club):
    await (await club.organiser.slash("organiser reveal")).tap("Reveal")
    return club.posts("The orders are revealed")[-1]


async def end_phase(club, answers=None):
    olive = await club.organiser.slash("organiser phase")
    if "End phase 1" in olive.screen.labels:
        await olive.tap("End phase 1")
    assert "✓ Saved" in (await olive.finish(answers)).text


def attack(club, place):
    return club.post(f"⚔️ Attack on {place}\n")


async def decide(club, player, place, result="I won", answers=None):
    """One player reports an attack from its post."""
    await (await player.tap("Report", attack(club, place))).tap(result)
    assert "✓ Saved" in (await player.finish(answers)).text


async def friendly(player, opponent):
    assert "✓ Saved" in (await (await begin(player, opponent)).finish()).text


async def held(club):
    """By holder, its places."""
    found = {}
    for place, holder in (await holders(club)).items():
        found.setdefault(holder, []).append(place)
    return found


async def kinds(club):
    return (await read(club, current.ledger)).kinds


async def refusal_of(player, what, answers=None):
    """The sentence with which a claim is refused."""
    await (await player.slash("campaign claim")).tap(what)
    for label in (answers or {}).values():
        await player.tap(label)
    assert "Confirm" not in player.screen.labels, player.text
    return player.text
