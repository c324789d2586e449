// Usage: node play.mjs MODULE LEVEL. The same run as play.c's.
import { readFileSync } from "node:fs";

const { Game, HERO } = await import(process.argv[2]);
const game = Game.load(readFileSync(process.argv[3]));

let seed = 1;
function next(limit) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return (seed >>> 8) % limit;
}

const choose = () => ({
  moveX: next(9) / 4 - 1, moveZ: next(9) / 4 - 1, jump: next(3) === 0, attack: next(5) === 0,
  use: next(2) === 0, crouch: next(6) === 0, dash: next(6) === 0, throwStone: next(8) === 0,
});

const lines = [];
for (let tick = 1, command; tick <= 3600; tick++) {
  if (tick % 20 === 1) command = tick > 1200 && tick < 2100 ? {} : choose();
  game.step(command);
  const lens = Math.trunc(game.actor(HERO).shot.lens.x * 2 ** 20);
  lines.push(`${game.hash().toString(16).padStart(16, "0")} ${lens}`);
}
console.log(lines.join("\n"));
