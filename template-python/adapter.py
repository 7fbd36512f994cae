"""Tells misdeal how to play the game of game.py. Seats count from 1."""

from __future__ import annotations

from typing import Any

import misdeal  # before the game, so that all that it prints goes to the log
from game import CARDS, COPIES, Game, IllegalMove, Player


def moves(game: Game) -> list[str]:
    plays = game.legal_plays()
    return [f"play {card} naming {named}" if named else f"play {card}" for card, named in plays]


def apply(game: Game, move: str, seat: int) -> None:
    verb, _, cards = move.partition(" ")
    if verb != "play":
        raise misdeal.Refusal("a move is: play CARD [naming CARD]")
    card, naming, named = cards.partition(" naming ")
    game.play(card, named if naming else None)


def load(game: Game, state: dict[str, Any]) -> None:
    """Takes a state that the `set` lines of a trace have changed."""
    game.deck, game.turn = state["deck"], state["turn"]
    game.players = [Player(**player) for player in state["players"]]
    game.played = state["played"]
    for card in game.deck + game.players[0].hand + game.players[1].hand:
        if card not in CARDS:
            raise misdeal.Refusal(f"there is no card {card}")


def no_debts(game: Game) -> str | None:
    coins = min(player.coins for player in game.players)
    return f"a player has {coins} coins" if coins < 0 else None


misdeal.serve(
    name="newgame",
    seats=2,
    create=lambda seed, options: Game.deal(),  # `random` has just been seeded
    to_move=lambda game: None if game.is_over() else game.turn + 1,
    moves=moves,
    apply=apply,
    refusals=IllegalMove,
    # All that follows is optional.
    winners=lambda game: [index + 1 for index in game.winners()],
    scores=lambda game: [player.coins for player in game.players],
    invariants={"no-debts": no_debts},
    load=load,
    cards={name: card.text for name, card in CARDS.items()},
    piles=["deck"],
    unordered=["pN.hand"],
    secret=["deck"],
    private=["pN.hand"],
    public_verbs=["play"],
    max_moves=COPIES * len(CARDS),
)
