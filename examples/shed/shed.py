"""A shedding game that stands for your own engine in docs/your-engine.md. It has a bug to find."""

import random

RANKS = ["Two", "Three", "Four", "Five", "Six"]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]


class IllegalMove(Exception):
    pass


class Shed:
    def __init__(self):
        self.stock = [f"{rank} of {suit}" for rank in RANKS for suit in SUITS]
        random.shuffle(self.stock)
        self.players = [{"hand": [self.stock.pop() for _ in range(6)]} for _ in range(2)]
        self.pile = [self.stock.pop()]
        self.turn = 0

    def is_over(self):
        return not self.stock or not all(player["hand"] for player in self.players)

    def legal_moves(self):
        """A card may be played on one of its rank or suit."""
        rank, suit = self.pile[-1].split(" of ")
        hand = self.players[self.turn]["hand"]
        cards = [card for card in hand if card.startswith(rank) or card.endswith(suit)]
        return [f"play {card}" for card in cards] + ["draw"]

    def draw(self, player):
        player["hand"].append(self.stock.pop())

    def play(self, move):
        """A Two makes the other player draw two cards."""
        if move not in self.legal_moves():
            raise IllegalMove(f"cannot {move}")
        player, rival = self.players[self.turn], self.players[1 - self.turn]
        if move == "draw":
            self.draw(player)
        else:
            self.pile.append(move.removeprefix("play "))
            player["hand"].remove(self.pile[-1])
        for _ in range(2 if move.startswith("play Two") else 0):
            self.draw(rival)
        self.turn = 1 - self.turn
