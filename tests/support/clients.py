"""What real Discord and its phone apps do and simcord does not. Each check names what it holds."""

import re

from tests.support.screens import SELECT, walk

_V2, _MODAL = 1 << 15, 9
_IDS = ("custom_id", "id")


class RealClients:
    def __init__(self):
        self._ids_seen = set()

    def check_request(self, request):
        outer = request.json if isinstance(request.json, dict) else {}
        body = outer.get("data") or outer
        components = list(walk(body.get("components") or []))
        for component in components:
            assert not (component.get("required") and component.get("min_values") == 0), (
                f"required with min_values 0 is refused: {component}"
            )
        if outer.get("type") == _MODAL:
            assert body["custom_id"] not in self._ids_seen, (
                "a phone shows a reused modal's old data"
            )
            self._ids_seen.add(body["custom_id"])
        elif components or body.get("content"):
            self._check_mentions(body, components)
        if request.path.endswith("/callback"):
            assert not body.get("attachments"), "an upload counts towards the first 3 seconds"

    def _check_mentions(self, body, components):
        allowed = body["allowed_mentions"]
        assert allowed["parse"] == [], body
        pinged = {str(user) for user in allowed.get("users", [])}
        text = "\n".join([body.get("content") or "", *(c.get("content", "") for c in components)])
        silent = set(re.findall(r"(?<!\\)<@(\d+)>", text)) - pinged
        assert not silent, f"a mention that pings nobody can show as an unknown user: {text}"
        assert not (pinged and body.get("flags", 0) & _V2), "a Components V2 ping has no text"

    @staticmethod
    def check_commands(commands):
        for command in commands:
            assert command["integration_types"] == [0], "new apps allow user installs"

    @staticmethod
    def check_pick(menu, result, message):
        """`message` is the one that was picked from, as it is now, or None if it has gone."""
        assert not result.modal, "a modal leaves the menu that opened it stuck on its pick"
        for now in walk(message.components if message else []):
            assert now["type"] != SELECT or all(now[key] != menu[key] for key in _IDS), (
                "a menu keeps its pick until it is edited with new ids"
            )

    @staticmethod
    def sends(menu, values):
        """Picking what a menu already shows sends nothing."""
        return set(values) != {
            option["value"] for option in menu["options"] if option.get("default")
        }
