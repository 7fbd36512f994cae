"""The Python adapter, as misdeal meets it: each test writes an adapter and sends it requests."""

import json
import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

ADAPTER = Path(__file__).resolve().parents[2] / "adapters" / "python"

# Two seats take one or two of five cards.
TAKING = """
import misdeal

class Game:
    def __init__(self):
        self.left, self.turn = 5, 1

    def take(self, count):
        if not 0 < count <= min(2, self.left):
            raise ValueError("too many")
        self.left, self.turn = self.left - count, 3 - self.turn

def serve(**changes):
    misdeal.serve(**{
        "name": "take",
        "seats": 2,
        "create": lambda seed, options: Game(),
        "to_move": lambda game: game.turn if game.left else None,
        "moves": lambda game: [f"take {count}" for count in (1, 2) if count <= game.left],
        "apply": lambda game, move, seat: game.take(int(move[5:])),
        **changes,
    })

def serve_play(play, **more):
    misdeal.serve(name="take", seats=2, play=play, **more)
"""
HELLO = {"op": "hello", "protocol": 1}


def new(seed=1, **options):
    return {"op": "new", "seed": str(seed), "options": options}


def apply(seat, move):
    return {"op": "apply", "seat": seat, "move": move}


def apply_all(*moves):
    return {"op": "apply_all", "moves": moves}


def no_constant(name):
    raise ValueError(f"{name} is no JSON")


class AdapterTest(unittest.TestCase):
    def talk(self, source, *requests):
        """Returns the replies, one for each request, and keeps the log."""
        with tempfile.TemporaryDirectory() as folder:
            script = Path(folder, "adapter.py")
            script.write_text(TAKING + textwrap.dedent(source))
            done = subprocess.run(
                [sys.executable, str(script)],
                input="".join(json.dumps(request) + "\n" for request in requests),
                env={**os.environ, "PYTHONPATH": str(ADAPTER)},
                capture_output=True,
                encoding="utf-8",
                timeout=60,
            )
        self.log = done.stderr
        self.assertEqual(done.returncode, 0, self.log)
        lines = done.stdout.splitlines()
        replies = [json.loads(line, parse_constant=no_constant) for line in lines]
        self.assertEqual(len(replies), len(requests), self.log)
        return replies

    def state_of(self, source):
        """Returns how the value `state` of the source is written."""
        source = textwrap.dedent(source) + "\nserve(state=lambda game: state)"
        return self.talk(source, new())[0]["state"]


class Moves(AdapterTest):
    def test_plays_a_game(self):
        hello, dealt, moved, ended, late = self.talk(
            """
            serve(winners=lambda game: [3 - game.turn], scores=lambda game: (game.left, 0),
                  seat_count=lambda game: 2, prompt=lambda game: "How many?",
                  cards={"Ace": "Wins."}, secret=("left",), options={"size": range(4, 6)})
            """,
            HELLO, new(), apply(1, "take 2"), apply_all((2, "take 2"), (1, "take 1")),
            apply(2, "take 1"),
        )
        self.assertEqual(hello, {
            "protocol": 1, "name": "take", "seats": 2, "requests": ["apply_all"], "invariants": [],
            "cards": [{"name": "Ace", "text": "Wins."}], "secret": ["left"],
            "options": {"size": {"values": ["4", "5"]}},
        })
        self.assertEqual(dealt, {
            "state": {"left": 5, "turn": 1}, "to_move": 1, "moves": ["take 1", "take 2"],
            "scores": [5, 0], "seats": 2, "prompt": "How many?",
        })
        self.assertEqual(moved["state"], {"left": 3, "turn": 2})
        self.assertEqual((ended["to_move"], ended["moves"], ended["winners"]), (None, [], [1]))
        self.assertEqual(late, {"refused": "the game is over", **ended})

    def test_an_option_that_is_declared_as_a_list_has_no_other_value(self):
        other, listed = self.talk("serve(options={'size': [1, 2]})", new(size="0"), new(size="2"))
        self.assertEqual(other, {"refused": "size must be one of 1, 2"})
        self.assertEqual(listed["to_move"], 1)

    def test_a_batch_stops_at_its_first_refusal(self):
        batch = apply_all((1, "take 1"), (1, "take 1"), (2, "take 1"))
        _, reply = self.talk("serve()", new(), batch)
        self.assertEqual((reply["refused"], reply["state"]["left"]), ("it is p2's move", 4))

    def test_an_engine_may_judge_seats(self):
        _, reply = self.talk("serve(checks_seats=True)", new(), apply(2, "take 1"))
        self.assertEqual(reply["state"]["left"], 4)

    def test_the_engines_errors_refuse_only_unlisted_moves(self):
        _, unlisted, listed = self.talk(
            "serve(refusals=ValueError, moves=lambda game: ['take 4'])",
            new(), apply(1, "take 3"), apply(1, "take 4"),
        )
        self.assertEqual((unlisted["refused"], unlisted["to_move"]), ("ValueError: too many", 1))
        self.assertEqual(listed["error"], "ValueError: too many")
        _, other = self.talk("serve(refusals=KeyError)", new(), apply(1, "take 3"))
        self.assertEqual(other["error"], "ValueError: too many")

    def test_the_engines_errors_refuse_candidates(self):
        _, candidate = self.talk(
            "serve(refusals=ValueError, candidates=True, moves=lambda game: ['take 4'])",
            new(), apply(1, "take 4"),
        )
        self.assertEqual(candidate["refused"], "ValueError: too many")

    def test_a_refusal_shows_what_it_changed(self):
        options, _, move = self.talk(
            """
            def create(seed, options):
                if options:
                    raise misdeal.Refusal("no options")
                return Game()
            def spoil(game, move, seat):
                game.take(1)
                raise misdeal.Refusal("no")
            serve(create=create, apply=spoil)
            """,
            new(size="9"), new(), apply(1, "take 1"),
        )
        self.assertEqual(options, {"refused": "no options"})
        self.assertEqual((move["refused"], move["state"]["left"], move["to_move"]), ("no", 4, 2))

    def test_an_engine_that_is_never_asked_waives_the_law(self):
        for source in (
            "serve(apply=None, moves=lambda game: {'take 1': lambda: game.take(1)})",
            "serve(checks_moves=False, moves=lambda game: ['take 1'])",
        ):
            hello, _, refused, made = self.talk(
                source, HELLO, new(), apply(1, "take 2"), apply(1, "take 1")
            )
            self.assertEqual(hello["waived_laws"], ["valid-is-listed"])
            self.assertIn("legal moves", refused["refused"])
            self.assertEqual(made["state"]["left"], 4)

    def test_apply_may_return_the_next_game(self):
        _, reply = self.talk(
            """
            import copy
            def after(game, move, seat):
                game = copy.copy(game)
                game.take(2)
                return game
            serve(apply=after, returns_game=True)
            """,
            new(), apply(1, "take 2"),
        )
        self.assertEqual(reply["state"]["left"], 3)

    def test_invariants_views_and_loading(self):
        hello, dealt, loaded, view = self.talk(
            """
            serve(invariants={"few": lambda game: "many" if game.left > 5 else None,
                              "even": lambda game: {5: None}[game.left]},
                  view=lambda game, seat: {"mine": seat == game.turn},
                  load=lambda game, state: vars(game).update(state))
            """,
            HELLO, new(), {"op": "set", "state": {"left": 9, "turn": 2}}, {"op": "view", "seat": 2},
        )
        self.assertEqual(hello["requests"], ["apply_all", "set", "view"])
        self.assertEqual(hello["invariants"], ["few", "even"])
        self.assertNotIn("broken", dealt)
        self.assertEqual(loaded["broken"], {"few": "many", "even": "KeyError: 9"})
        self.assertEqual(loaded["to_move"], 2)
        self.assertEqual(view, {"state": {"mine": True}})


class Callbacks(AdapterTest):
    def test_asks_in_the_middle_of_an_effect(self):
        _, dealt, wrong, first, ended = self.talk(
            """
            def play(seed, options, ask):
                game = {}
                ask.watch(game)
                game["picked"] = ask.some(
                    2, [7, 7, 8, 9], least=1, most=3, verb="drop", prompt="Drop some")
                game["said"] = ask(1, {"knock": True, "pass": False})
            serve_play(play)
            """,
            HELLO, new(), apply_all((2, "done"), (2, "drop 7")), apply(2, "drop 8"),
            apply_all((2, "drop 7"), (2, "done"), (1, "pass")),
        )
        self.assertEqual(dealt["moves"], ["drop 7", "drop 8", "drop 9"])
        self.assertEqual(dealt["prompt"], "Drop some")
        self.assertEqual(wrong, {"refused": "that is not one of the legal moves", **dealt})
        self.assertEqual(first["moves"], ["drop 7", "drop 9", "done"])
        self.assertEqual(
            ended, {"state": {"picked": [8, 7], "said": False}, "to_move": None, "moves": []}
        )

    def test_a_game_has_ended_before_the_next_is_seeded(self):
        first, _, again = self.talk(
            """
            import random
            def play(seed, options, ask):
                ask.watch({"card": random.random()})
                try:
                    while True:
                        try:
                            ask(1, ["pass"])
                        except Exception:
                            pass
                finally:
                    print("ended", random.random())
            serve_play(play)
            """,
            new(), apply(1, "pass"), new(),
        )
        self.assertEqual(again, first)
        self.assertEqual(self.log.count("ended"), 1)

    def test_an_engine_that_catches_everything_is_still_ended(self):
        first, _, again = self.talk(
            """
            def play(seed, options, ask):
                game = Game()
                ask.watch(game)
                while game.left:
                    try:
                        game.take(int(ask(game.turn, ["take 1"])[5:]))
                    except:
                        pass
            serve_play(play)
            """,
            new(), apply(1, "take 1"), new(),
        )
        self.assertEqual(again, first)

    def test_refusals_and_exceptions(self):
        options, _, crash, again = self.talk(
            """
            def play(seed, options, ask):
                if options:
                    raise misdeal.Refusal("no options")
                ask.watch(Game())
                Game().take(int(ask(1, ["take 3"])[5:]))
            serve_play(play)
            """,
            new(size="9"), new(), apply(1, "take 3"), new(),
        )
        self.assertEqual(options, {"refused": "no options"})
        self.assertEqual(crash["error"], "ValueError: too many")
        self.assertEqual(again["moves"], ["take 3"])


class Surroundings(AdapterTest):
    def test_prints_go_to_the_log(self):
        self.talk(
            """
            import os
            print("at import")
            def create(seed, options):
                print("in a game")
                os.write(1, b"directly")
                os.system("echo from a child")
                return Game()
            serve(create=create)
            """,
            new(),
        )
        self.assertEqual(self.log, "at import\nin a game\ndirectlyfrom a child\n")

    def test_input_and_exit_are_crashes(self):
        replies = self.talk(
            "import sys; serve(create=lambda seed, options: input() if seed else sys.exit(3))",
            new(1), new(0),
        )
        kinds = [reply["error"].split(":")[0] for reply in replies]
        self.assertEqual(kinds, ["EOFError", "SystemExit"])

    def test_a_stack_ends_in_the_engine(self):
        (reply,) = self.talk(
            """
            import random
            def draw():
                return random.choice([])
            serve(create=lambda seed, options: draw())
            """,
            new(),
        )
        frames = [line.split()[-1] for line in reply["stack"].splitlines() if "File" in line]
        self.assertEqual(frames, ["<lambda>", "draw"])

    def test_every_bit_of_the_seed_counts(self):
        replies = self.talk(
            """
            import sys, types
            from random import random
            state = {}
            sys.modules["numpy"] = types.SimpleNamespace(
                random=types.SimpleNamespace(seed=lambda words: state.update(numpy=words)))
            serve(state=lambda game: {"card": random(), **state})
            """,
            new(1), new(2**63 + 1), new(1),
        )
        low, high, again = (reply["state"] for reply in replies)
        self.assertEqual(again, low)
        self.assertNotEqual(high["card"], low["card"])
        self.assertEqual(high["numpy"], [1, 2**31])

    def test_mistakes_are_told_in_the_users_terms(self):
        for source, words in {
            "serve(moves=None)": "needs the function `moves`",
            "serve(toMove=len)": "no argument `toMove`",
            "serve(apply=lambda game, move: None)": "function of (game, move, seat)",
            "serve(apply=None)": "needs `apply`",
            "serve(create=lambda seed, options: None)": "must return the game",
            "serve(to_move=lambda game: 0)": "from 1 to 2",
            "serve(moves=lambda game: [('take', 1)])": "('take', 1) as a move",
            "serve(state=lambda game: [1])": "`state` must return a dict",
            "serve(invariants={'few': lambda game: True})": "returned True",
            "serve(refusals=True)": "class of exceptions",
            "serve_play(lambda seed, options, ask: ask(1, ['pass']))": "ask.watch(game)",
            "async def play(seed, options, ask): pass\nserve_play(play)": "asyncio.run()",
        }.items():
            with self.subTest(source):
                hello, dealt = self.talk(source, HELLO, new())
                self.assertIn(words, hello.get("adapter_error") or dealt["adapter_error"])


class Values(AdapterTest):
    def test_what_json_lacks(self):
        state = self.state_of(
            """
            import collections, dataclasses, decimal, enum, logging, random, threading
            Suit = enum.IntEnum("Suit", "CLUBS HEARTS")
            Pair = collections.namedtuple("Pair", "rank suit")
            @dataclasses.dataclass(frozen=True)
            class Card:
                rank: int
                suit: Suit
            class Slim:
                __slots__ = ("size", "unset")
                def __init__(self):
                    self.size = 2
            state = {
                "sets": [{"b", "c", "a"}, {10, 9}, {Card(2, Suit.HEARTS), Card(2, Suit.CLUBS)}],
                "keys": {Suit.CLUBS: 1, (1, 2): 2, 3: 3, "3": 4, Card(2, Suit.CLUBS): 5, "\\0": 6},
                "objects": collections.deque([Pair(1, Suit.CLUBS), Slim()]),
                "numbers": [2**63 - 1, 2**63, float("nan"), -float("inf"), decimal.Decimal("1.5")],
                "texts": ["\\ud800", "\\u00e9", b"\\xff", Card],
                "none": [len, random.Random(), logging.getLogger(), threading.Lock(), iter([1])],
            }
            """
        )
        self.assertEqual(state, {
            "sets": [
                ["a", "b", "c"], [9, 10],
                [{"rank": 2, "suit": "CLUBS"}, {"rank": 2, "suit": "HEARTS"}],
            ],
            "keys": {"CLUBS": 1, "1 2": 2, "3": 3, "3_": 4, "2 CLUBS": 5, "U+0": 6},
            "objects": [{"rank": 1, "suit": "CLUBS"}, {"size": 2, "unset": None}],
            "numbers": [2**63 - 1, "0x8000000000000000", "NaN", "-Infinity", "1.5"],
            "texts": ["U+D800", "\u00e9", "ff", "Card"],
            "none": [None] * 5,
        })

    def test_back_references(self):
        state = self.state_of(
            """
            from types import SimpleNamespace as Thing
            copper = Thing(name="Copper", types=["treasure"])
            state = Thing(players=[Thing(), Thing(name="Bo")])
            one, two = state.players
            vars(one).update(game=state, rival=two, hand=[Thing(rank=7, owner=one), copper, copper])
            vars(two).update(rival=one, seen=one.hand[:1])
            """
        )
        copper = {"name": "Copper", "types": ["treasure"]}
        hand = [{"rank": 7, "owner": "players.0"}, copper, copper]
        self.assertEqual(state["players"], [
            {"game": "state", "rival": "Bo", "hand": hand},
            {"name": "Bo", "rival": "players.0", "seen": [{"rank": 7}]},
        ])

    def test_a_dense_graph_does_not_explode(self):
        state = self.state_of(
            """
            state = {"all": [{"id": number} for number in range(30)]}
            for one in state["all"]:
                one["others"] = list(state["all"])
            """
        )
        self.assertEqual(state["all"][29]["others"], [{"id": number} for number in range(30)])


if __name__ == "__main__":
    unittest.main()
