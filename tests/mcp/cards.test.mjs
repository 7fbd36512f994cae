// The decisions of all three games, in both eras of the protocol.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { Game, connect, eras } from "./client.mjs";

const kingdom =
    "option kingdom = Bureaucrat, Cellar, Chancellor, Chapel, Feast, Library, Mine, Remodel, " +
    "Smithy, Spy, Throne Room, Workshop";

// Each question is [effect, step, seat, its arguments in order, the answer, a part of its label].
const cards = {
    Cellar: {
        sets: ["p1.hand = Cellar, 2 Copper, Estate", "p1.deck = Gold, Silver, Duchy"],
        questions: [
            [
                "discard_for_cellar",
                null,
                "p1",
                "Copper, Copper, Estate|Copper, Copper|Copper, Estate|Copper|Estate|none",
                "Copper, Copper, Estate",
                "Discard: Copper, Copper, Estate (draw 3)",
            ],
        ],
        result: { "p1.hand": ["Duchy", "Gold", "Silver"] },
    },
    Chapel: {
        sets: ["p1.hand = Chapel, 5 Curse"],
        questions: [
            [
                "trash_cards",
                null,
                "p1",
                "Curse, Curse, Curse, Curse|Curse, Curse, Curse|Curse, Curse|Curse|none",
                "Curse, Curse",
                "Curse, Curse",
            ],
        ],
        result: { trash: ["Curse", "Curse"] },
    },
    Remodel: {
        sets: ["p1.hand = Remodel, Estate, 2 Copper"],
        questions: [
            ["trash_for_remodel", 1, "p1", "Copper|Estate", "Copper", "Can gain up to $2"],
            ["gain_card", 2, "p1", "Cellar|Chapel|Estate|Copper|Curse", "Chapel", "Chapel ($2)"],
        ],
        result: { trash: ["Copper"], "p1.discard": ["Chapel"] },
    },
    Mine: {
        sets: ["p1.hand = Mine, Silver, Copper, Estate"],
        questions: [
            ["select_treasure_to_trash", 1, "p1", "Copper|Silver|none", "Silver", "$6"],
            ["gain_card", 2, "p1", "Gold|Silver|Copper", "Gold", "Gold ($6)"],
        ],
        result: { trash: ["Silver"], "p1.hand": ["Copper", "Estate", "Gold"] },
    },
    Workshop: {
        sets: ["p1.hand = Workshop"],
        questions: [
            [
                "gain_card",
                null,
                "p1",
                "Bureaucrat|Feast|Remodel|Smithy|Spy|Throne Room|Chancellor|Silver|Workshop|" +
                    "Cellar|Chapel|Estate|Copper|Curse",
                "Smithy",
                "Gain: Smithy ($4)",
            ],
        ],
        result: { "p1.discard": ["Smithy"], "supply.smithy": 9 },
    },
    Feast: {
        sets: ["p1.hand = Feast"],
        questions: [
            [
                "gain_card",
                null,
                "p1",
                "Duchy|Library|Mine|Bureaucrat|Feast|Remodel|Smithy|Spy|Throne Room|Chancellor|" +
                    "Silver|Workshop|Cellar|Chapel|Estate|Copper|Curse",
                "Duchy",
                "Duchy ($5)",
            ],
        ],
        result: { "p1.discard": ["Duchy"], trash: ["Feast"] },
    },
    Library: {
        sets: ["p1.hand = Library, 5 Copper", "p1.deck = Smithy, Spy, Gold"],
        questions: [
            ["library_set_aside", null, "p1", "yes|no", "yes", "Set aside: Smithy"],
            ["library_set_aside", null, "p1", "yes|no", "no", "Keep: Spy"],
        ],
        result: {
            "p1.discard": ["Smithy"],
            "p1.hand": [...Array(5).fill("Copper"), "Gold", "Spy"],
        },
    },
    "Throne Room": {
        sets: ["p1.hand = Throne Room, Smithy, Cellar", "p1.deck = 7 Gold"],
        questions: [
            ["select_action_for_throne", null, "p1", "Cellar|Smithy|none", "Smithy", "Smithy"],
        ],
        result: { "p1.hand": ["Cellar", ...Array(6).fill("Gold")] },
    },
    Chancellor: {
        sets: ["p1.hand = Chancellor", "p1.deck = Gold, 2 Estate"],
        questions: [["chancellor_decision", null, "p1", "yes|no", "yes", "3"]],
        result: { "p1.deck": [], "p1.discard": ["Estate", "Estate", "Gold"], coins: 2 },
    },
    Spy: {
        sets: ["p1.hand = Spy", "p1.deck = Copper, Estate", "p2.deck = Gold, Curse"],
        questions: [
            ["spy_decision", null, "p1", "yes|no", "yes", "Estate"],
            ["spy_decision", null, "p1", "yes|no", "no", "p2"],
        ],
        result: { "p1.discard": ["Estate"], "p2.deck": ["?", "?"] },
    },
    Bureaucrat: {
        sets: ["p1.hand = Bureaucrat, Estate", "p2.hand = Estate, Duchy, Gold", "p2.deck = none"],
        questions: [["reveal_and_topdeck", null, "p2", "Duchy|Estate", "Duchy", "Duchy"]],
        result: { "p2.deck": ["?"], "p2.hand": ["?", "?"], "supply.silver": 39 },
    },
};

async function answerQuestion(game, card, [effect, step, seat, offered, answer, label]) {
    const { options, ...asking } = game.answer.pendingEffect;
    const commands = offered.split("|").map((argument) => `${effect} ${argument}`);
    assert.deepEqual(asking, { card, effect, step });
    assert.equal(game.answer.seat, seat);
    assert.deepEqual(game.answer.validMoves, commands);
    assert.deepEqual(
        options.map(({ index, command }) => [index, command]),
        commands.map((command, place) => [place + 1, command]),
    );
    const chosen = options[commands.indexOf(`${effect} ${answer}`)];
    assert.ok(chosen.description.includes(label), chosen.description);
    await game.play(step === 2 ? chosen.command : `select ${chosen.index}`);
}

for (const era of ["handshake", "stateless"]) {
    describe(era, () => {
        let client;
        before(async () => (client = await connect(eras[era])));
        after(() => client.close());

        for (const [card, { sets, questions, result }] of Object.entries(cards)) {
            test(card, async () => {
                const lines = [kingdom, ...sets.map((assignment) => `set ${assignment}`)];
                const game = await Game.set(client, "dominion", lines);
                assert.equal(game.answer.pendingEffect, undefined);
                await game.play(`play_action ${card}`);
                for (const question of questions) {
                    await answerQuestion(game, card, question);
                }
                assert.equal(game.answer.pendingEffect, undefined);
                for (const [path, value] of Object.entries(result)) {
                    assert.deepEqual(game.answer.view[path], value, path);
                }
                await game.finish(1 + questions.length);
            });
        }

        test("a Mariash contract phase", async () => {
            const game = await Game.open(client, { game: "mariash", seed: "1" });
            await game.pick("choose_trump 8H");
            await game.pick("select_game_type TRUMP_GAME");
            await game.play("discard_talon 9C, 9S");
            await game.pick("accept_game_type");
            await game.pick("accept_game_type");
            assert.equal(game.answer.gameState.phase, "contract_selection");
            await game.pick("announce_contract SEVEN");
            assert.deepEqual(new Set(game.answer.view["p1.hand"]), new Set(["?"]));
            await game.pick("double_commitment c1");
            const refusal = await game.call("game_execute", { move: "double_commitment c1" });
            assert.equal(refusal.success, false);
            await game.pick("announce_defense_contract HUNDRED");
            await game.pick("double_commitment c1");
            await game.pick("accept_contracts");
            const { view } = await game.pick("accept_contracts");
            assert.equal(view.phase, "playing_tricks");
            assert.equal(view["commitments.c1.multiplier"], 4);
            assert.equal(view["commitments.c2.owner"], "DEFENSE_PLAYER_2");
            await game.finish(11);
        });

        test("Show and Tell, where the second seat does not learn the first's pick", async () => {
            const game = await Game.set(client, "mtg", [
                "set step = main1",
                "set p1.hand = Show and Tell, Griselbrand",
                "set p1.battlefield = Island, Ancient Tomb",
                "set p2.hand = Karakas, Lightning Bolt",
            ]);
            await game.pick("cast Show and Tell");
            await game.pick("pass");
            const { pendingEffect } = await game.pick("pass");
            assert.deepEqual([pendingEffect.card, pendingEffect.effect], ["Show and Tell", "put"]);
            const second = await game.pick("choose Griselbrand");
            const observed = await game.call("game_observe", { detail_level: "full" });
            assert.equal(second.seat, "p2");
            assert.doesNotMatch(JSON.stringify([second, observed]), /griselbrand/i);
            const { view } = await game.pick("choose Karakas");
            assert.ok(view["p1.battlefield"].includes("Griselbrand"));
            assert.deepEqual(view["p2.battlefield"], ["Karakas"]);
            await game.finish(5);
        });
    });
}
