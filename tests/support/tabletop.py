"""A campaign in memory, for testing a rule with a dict of answers and a list of faces."""

from datetime import UTC, datetime

from rules.battle.outcome import Outcome as Said
from rules.campaign import kinds
from rules.campaign.copies import LoadedDocuments, Stored, WorkingCopies
from rules.campaign.documents import Awards, Campaign, PermanentRecord
from rules.campaign.game import Game, Person
from rules.campaign.run import run
from rules.engine.ask import Ask, NeedsAnswers, Secret
from rules.engine.log import Log
from rules.games.old_answers import Conversion
from rules.season import action_named
from rules.season.battles import permissions
from rules.season.battles.results import give_result
from rules.season.battles.seating import open_battle

ORGANISER = 1000


def _raw(value):
    if isinstance(value, dict):
        return [str(item) for item, times in value.items() for _ in range(times)]
    if isinstance(value, bool):
        return "yes" if value else "no"
    return [str(item) for item in value] if isinstance(value, list) else str(value)


class Tabletop:
    def __init__(self, system, **settings):
        self.system = system
        self.loaded = LoadedDocuments()
        game = self.game()
        game.copies.opened |= {
            "campaign": Campaign(name="Test", channel=1, organisers=[ORGANISER]),
            "settings": system.settings(**settings),
            "state": system.state(),
            "almanac": PermanentRecord(),
        }
        self.keep(game)

    def game(self, roster=0, battle=0, subject="", payload=""):
        """Fresh working copies. Change them, and `keep` them, to set a scene."""
        player = roster or len(self.loaded.stored) + 500
        now = datetime(2026, 1, 1, tzinfo=UTC)
        game = Game(
            self.system, WorkingCopies(self.loaded), now, Person(player, f"player {player}")
        )
        game.actor = player
        game.roster_id, game.battle_number, game.subject, game.payload = (
            roster,
            battle,
            subject,
            payload,
        )
        return game

    def keep(self, game):
        for key in [key for key in game.copies.opened if kinds.kind_of(key) is kinds.ROSTER]:
            listing = self.system.listing(Stored.of(game.copies.opened[key]))
            game.directory.rosters[listing.id] = listing
        self.loaded.stored |= game.copies.changes()

    def enrol(self, roster):
        """Put a ready-made roster in the campaign, and give its id."""
        game = self.game()
        game.enrol(roster)
        roster.player = roster.id
        self.keep(game)
        return roster.id

    def roster(self, roster):
        return self.game(roster).roster

    def battle(self, roster, opponent, result=None):
        """Open a battle, with a result from `roster`'s side if one is given."""
        game = self.game(roster)
        enemy = opponent if isinstance(opponent, str) else game.roster_of(opponent)
        open_battle(game, [game.roster, enemy])
        if result:
            give_result(game, Said(result).ending(game.battle, 0), Log())
        self.keep(game)
        return game.battle_number

    def do(
        self,
        action,
        roster=0,
        answers=None,
        *,
        battle=0,
        dice=(),
        subject="",
        payload="",
        secrets=None,
        format_2=False,
    ):
        """Run an action to its end and keep the outcome. Unanswered questions take defaults.

        Every answer must be asked for and every face rolled. A `Refusal` is raised, also by the
        checks that the bot makes first. The roster's player acts, or an organiser where one must.
        With `format_2`, the answers are as that format stored them.
        """
        faces = list(dice)

        def draw(due):
            assert len(faces) >= due.count, f"no faces left for {due}"
            return [faces.pop(0) for _ in range(due.count)]

        given = {key: _raw(value) for key, value in (answers or {}).items()}
        sealed = {name: Secret(name, name, value) for name, value in (secrets or {}).items()}
        ask = Ask(given, secrets=sealed, draw=draw, take_defaults=True)
        action, game = (
            action_named(self.system, action),
            self.game(roster, battle, subject, payload),
        )
        if format_2:
            ask.before_asking = Conversion(game, [given], finished=True)
        if action.organiser:
            game.actor = ORGANISER
        permissions.check_person(action, game)
        permissions.check_roster(action, game, [battle] if sealed else [])
        result = run(action, game, ask)
        if isinstance(result.stop, NeedsAnswers):
            for refusal in result.stop.invalid.values():
                raise refusal
            questions = {q.key: [o.id for o in q.options] for q in result.stop.form.questions}
            raise AssertionError(f"needs answers: {questions}")
        if result.stop:
            raise result.stop
        assert not faces, f"faces left over: {faces}"
        assert not set(given) - set(result.ask.labels), (
            f"never asked: {set(given) - set(result.ask.labels)}"
        )
        self.keep(result.game)
        for award in result.log.awards:
            key = f"awards/{award.roster or result.game.roster_id}"
            held = Awards.load(*self.loaded.stored.get(key, (1, '{"awards": []}')))
            held.awards.append(award)
            self.loaded.stored[key] = Stored(Awards.format(), held.model_dump_json())
        return Outcome(result)


class Outcome:
    def __init__(self, result):
        self.run = result
        self.roster_id = result.game.roster_id
        self.throws = result.ask.drawn
        self.summary, self.news = result.log.summary, result.log.headlines
        self.text = "\n".join(f"{n.heading}: {n.text}".removeprefix(": ") for n in result.log.notes)
