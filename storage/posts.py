"""The posts that are still to be sent, and where each battle's cards are."""

from typing import NamedTuple

from storage.database import Sql, fetch_all, fetch_number, fetch_one, fetch_rows

NO_BATTLE = 0
_CARDS = "SELECT * FROM cards WHERE campaign = ? AND battle = ?"
_THIS_CARD = "campaign = ?1 AND battle = ?2 AND name = ?3 AND channel = ?4 AND message = ?5"


class Post(NamedTuple):
    server: int
    campaign: int
    channel: int
    body: str
    due: float = 0
    parts_sent: int = 0
    id: int = 0


class Card(NamedTuple):
    """A message that is edited or replaced later. Dice and pings have `NO_BATTLE`."""

    campaign: int
    battle: int
    name: str
    channel: int
    message: int
    digest: str = ""


async def add(sql: Sql, post: Post) -> Post:
    query = "INSERT INTO posts (server, campaign, channel, body, due) VALUES (?, ?, ?, ?, ?)"
    return post._replace(id=await fetch_number(sql, f"{query} RETURNING id", *post[:5]))


async def channels_owed(sql: Sql) -> list[tuple[int, int]]:
    """List the (server, channel) of each channel with a post still to send."""
    return await fetch_rows(sql, "SELECT DISTINCT server, channel FROM posts")


async def owed(sql: Sql, channel: int, now: float) -> list[Post]:
    query = f"SELECT {', '.join(Post._fields)} FROM posts WHERE channel = ? AND due <= ?"
    return await fetch_all(sql, Post, f"{query} ORDER BY id", channel, now)


async def update(sql: Sql, post: Post) -> None:
    await sql.execute(
        "UPDATE posts SET channel = ?, due = ?, parts_sent = ? WHERE id = ?",
        (post.channel, post.due, post.parts_sent, post.id),
    )


async def put_off(sql: Sql, post: Post, due: float) -> None:
    await sql.execute("UPDATE posts SET due = ? WHERE id = ?", (due, post.id))


async def remove(sql: Sql, post: Post) -> None:
    await sql.execute("DELETE FROM posts WHERE id = ?", (post.id,))


async def follow_campaign(sql: Sql, campaign: int, channel: int) -> None:
    """Send what is owed, and each card when next drawn, to a campaign's new channel."""
    await sql.execute("UPDATE posts SET channel = ? WHERE campaign = ?", (channel, campaign))
    await sql.execute("DELETE FROM cards WHERE campaign = ?", (campaign,))


async def cards(sql: Sql, campaign: int, battle: int) -> dict[str, Card]:
    return {card.name: card for card in await fetch_all(sql, Card, _CARDS, campaign, battle)}


async def card(sql: Sql, campaign: int, name: str) -> Card | None:
    """Fetch one of the cards that belong to no battle."""
    return await fetch_one(sql, Card, f"{_CARDS} AND name = ?", campaign, NO_BATTLE, name)


async def save_card(sql: Sql, card: Card) -> None:
    await sql.execute("INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?, ?, ?)", card)


async def card_redrawn(sql: Sql, card: Card, digest: str) -> None:
    """Note what a card now shows, unless it has been posted anew meanwhile."""
    await sql.execute(f"UPDATE cards SET digest = ?6 WHERE {_THIS_CARD}", (*card[:5], digest))


async def forget_card(sql: Sql, card: Card) -> None:
    await sql.execute(f"DELETE FROM cards WHERE {_THIS_CARD}", card[:5])
