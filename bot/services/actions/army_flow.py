"""How Change army differs from any other action. Its rules are in `battles/changing_army`."""

from bot.services.actions.flow import Flow
from bot.services.saving import outbox
from rules.campaign.run import Run
from rules.engine.refusal import Refusal
from rules.engine.sheets import Sheet
from rules.season.battles.changing_army import HAS_PLAYED
from storage import journal, rolls, secrets


class ChangeArmyFlow(Flow):
    async def blocking_screen(self, *, confirming: bool) -> Sheet | None:
        """Dice and secrets belong to an army, so changing it would be a way to roll again."""
        sql, campaign, draft = self.opened.sql, self.opened.id, self.draft
        has_rolled = await rolls.any_faces(sql, campaign, draft.battle, draft.holder)
        if has_rolled or await secrets.of_battle(sql, campaign, draft.battle, draft.roster):
            raise Refusal(HAS_PLAYED)
        return None

    async def announce(self, made: journal.Entry, result: Run) -> None:
        """Its post takes the place of the call to the battle, which named the other army."""
        self.draft.roster = result.game.roster_id
        await outbox.ping(self.opened, self.draft.battle)
        await super().announce(made, result)
