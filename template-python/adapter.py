"""Tells misdeal how to play the game of game.py. Seats count from 1."""

from __future__ import annotations

from typing import Any

import misdeal  # before the game, so that all that it prints goes to the log
from game import CARDS, COPIES, Game, IllegalMove, Player


def create(seed: int, options: dict[str, str]) -> Game:
    return Game.deal()  # `random` has just been seeded


def to_move(game: Game) -> int | None:
    return None if game.is_over() else game.turn + 1


def moves(game: Game) -> list[str]:
    plays = game.legal_plays()
    return [f"play {card} naming {named}" if named else f"play {card}" for card, named in plays]


def apply(game: Game, move: str, seat: int) -> None:
    verb, _, cards = move.partition(" ")
    if verb != "play":
        raise misdeal.Refusal("a move is: play CARD [naming CARD]")
    card, naming, named = cards.partition(" naming ")
    game.play(card, named if naming else None)


def winners(game: Game) -> list[int]:
    return [index + 1 for index in game.winners()]


def scores(game: Game) -> list[int]:
    return [player.coins for player in game.players]


def load(game: Game, state: dict[str, Any]) -> None:
    """Takes a state that the `set` lines of a trace have changed."""
    game.deck, game.turn = state["deck"], state["turn"]
    game.players = [Player(**player) for player in state["players"]]
    for card in game.deck + game.players[0].hand + game.players[1].hand:
        if card not in CARDS:
            raise misdeal.Refusal(f"there is no card {card}")


def no_debts(game: Game) -> str | None:
    coins = min(player.coins for player in game.players)
    return f"a player has {coins} coins" if coins < 0 else None


misdeal.serve(
    name="newgame",
    seats=2,
    create=create,
    to_move=to_move,
    moves=moves,
    apply=apply,
    refusals=IllegalMove,
    # All that follows is optional.
    winners=winners,
    scores=scores,
    invariants={"no-debts": no_debts},
    load=load,
    options={},
    cards={name: card.text for name, card in CARDS.items()},
    conserved={"cards": ["deck", "pN.hand", "pN.played"]},
    piles=["deck"],
    unordered=["pN.hand"],
    secret=["deck"],
    private=["pN.hand"],
    public_verbs=["play"],
    max_moves=COPIES * len(CARDS),
)
