"""The roster files of BattleScribe and New Recruit."""
