"""The posts that are still to be sent, and where each battle's cards are."""

from typing import NamedTuple

from storage.database import Sql, fetch_all, fetch_number, fetch_one

_CARDS = "SELECT name, channel, message, digest FROM cards WHERE campaign = ? AND battle = ?"


class Post(NamedTuple):
    server: int
    campaign: int
    channel: int
    body: str
    due: float = 0
    parts_sent: int = 0
    id: int = 0


class Card(NamedTuple):
    """A message that is edited or replaced later. Those that are no battle's card have battle 0."""

    name: str
    channel: int
    message: int
    digest: str


async def add(sql: Sql, post: Post) -> Post:
    query = "INSERT INTO posts (server, campaign, channel, body, due) VALUES (?, ?, ?, ?, ?)"
    return post._replace(id=await fetch_number(sql, f"{query} RETURNING id", *post[:5]))


async def channels_owed(sql: Sql) -> list[tuple[int, int]]:
    """List the (server, channel) of each channel with a post still to send."""
    rows = await sql.execute_fetchall("SELECT DISTINCT server, channel FROM posts")
    return [(row[0], row[1]) for row in rows]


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


async def save_card(sql: Sql, campaign: int, battle: int, card: Card) -> None:
    await sql.execute(
        "INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?, ?, ?)", (campaign, battle, *card)
    )


async def card_redrawn(sql: Sql, campaign: int, battle: int, card: Card) -> None:
    """Note what a card now shows, unless it has been posted anew meanwhile."""
    await sql.execute(
        "UPDATE cards SET digest = ?"
        " WHERE campaign = ? AND battle = ? AND name = ? AND message = ?",
        (card.digest, campaign, battle, card.name, card.message),
    )


async def forget_card(sql: Sql, campaign: int, battle: int, card: Card) -> None:
    await sql.execute(
        "DELETE FROM cards WHERE campaign = ? AND battle = ? AND name = ? AND message = ?",
        (campaign, battle, card.name, card.message),
    )


async def card(sql: Sql, campaign: int, battle: int, name: str) -> Card | None:
    return await fetch_one(sql, Card, f"{_CARDS} AND name = ?", campaign, battle, name)
