// Makes each call of the module on module.sh's yard, and gives the recording of it all.
import { Game, HERO, NO_ACTOR, Command } from "./sconce.mjs";

function same(found: unknown, wanted: unknown) {
  const near = typeof found === "number" && Math.abs(found - (wanted as number)) < 0.01;
  if (!near && String(found) !== String(wanted)) throw new Error(`${found} is not ${wanted}`);
}

function fails(work: () => unknown, words: string) {
  try {
    work();
  } catch (error) {
    return same((error as Error).message.includes(words) ? words : error, words);
  }
  throw new Error(`no error about ${words}`);
}

const at = (x: number, y: number, z: number) => ({ x, y, z });

export function exercise(level: Uint8Array): Blob {
  const game = Game.load(level, { heroes: 2 });
  const run = (ticks: number, command: Command = {}) => {
    while (ticks-- > 0) game.step(command);
  };
  fails(() => Game.load(level.slice(0, -1)), "damaged");
  fails(() => game.field("hero.xx"), "hero.x");
  // @ts-expect-error
  fails(() => game.step({ jmup: true }), "jump");
  fails(() => game.place(HERO, at(NaN, 0, 0)), "finite");
  game.record();

  const wall = game.findSolid("wall");
  same(game.solids(), [0, wall]);
  same(game.triangles(wall).length, 12 * 9);
  same(game.cast({ at: at(0, 1, 0), radius: 0.5 }, at(9, 1, 0))?.distance, 4.5);
  same(game.cast({ at: at(0, 1, 0) }, at(-9, 1, 0)), null);
  game.tagSolid(wall, 2n ** 60n);
  same(game.overlap({ at: at(4.9, 1, 0), radius: 0.3 }).map((hit) => hit.tag), [2n ** 60n]);

  run(60, { moveX: 1 });
  same(game.field("hero.x"), 3.806);
  same(game.actor(HERO).stance.state, "run");
  const [state, hash] = [game.save(), game.hash()];
  run(30, { moveX: 1 });
  same(game.actor(HERO).contacts.some((hit) => hit.kind === "wall" && hit.solid === wall), true);
  game.restore(state);
  same(game.hash(), hash);
  game.switchSolid(wall, false);
  same(game.solid(wall).on, false);

  game.set("jump.speed", 9);
  same(game.get("jump.speed"), 9);
  game.step({ jump: true });
  same(game.events().find((event) => event.kind === "jump")?.value, 9);
  same(game.reasons().some((reason) => reason.actor === HERO && reason.value === 9), true);
  game.setFlag("open", 3);
  same(game.field("flag.open"), 3);

  const deck = game.addSolid({
    vertices: [-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1], indices: [0, 1, 2, 0, 2, 3], at: at(9, 1, 9),
  });
  game.place(HERO, at(9, 1, 9));
  run(5);
  game.moveSolid(deck, at(0, 0.1, 0));
  run(2);
  same(game.actor(HERO).figure.foot.y, 1.1);
  game.removeSolid(deck);
  game.setVelocity(HERO, at(0, 2, 0));
  game.addImpulse(HERO, at(0, 1.3, 0));
  run(1);
  same(game.field("hero.vy"), 3);
  game.hurt(HERO, 30);
  same(game.actor(HERO).health, 70);

  const guest = game.addHero(at(-5, 0, 0));
  fails(() => game.addHero(at(-9, 0, 0)), "heroes");
  same(game.findActor("hero2"), guest);
  game.push(guest, at(3, 0, 0), 10);
  const guard = game.spawnGuard({
    post: at(0, 0, -20), patrol: [at(0, 0, -20), at(5, 0, -20)],
    values: [{ name: "guard.range", value: 1 }],
  });
  same(game.actors(), [HERO, guest, guard]);
  game.makeNoise(at(2, 0, -22), 8);
  run(20);
  same(game.actor(guest).figure.foot.x, -4.5);
  same([game.actor(guard).mode, game.actor(guard).sees], ["suspect", NO_ACTOR]);
  game.stun(guard, 30, at(0, 0, 0));
  game.removeActor(guard);
  fails(() => game.actor(guard), "removed");
  run(1);

  const recording = game.endRecording();
  game.destroy();
  fails(() => game.step({}), "NULL");
  return recording;
}
