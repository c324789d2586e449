// libsconce's sc_game, for browsers and Node. The names are those of sconce.h, in camel case, and
// sconce(3) says what they mean. A call that fails throws an Error with the library's message.

export const TICK_RATE = 60;
export const HERO = -1;
export const NO_ACTOR = -0x80000000;
export const NO_SOLID = -1;

/** Anything with these three will do, such as a three.js Vector3. */
export interface Vector { x: number; y: number; z: number }

/** Whatever is left out is 0 or false. */
export interface Command {
  moveX?: number; moveZ?: number; yaw?: number; pitch?: number; steerYaw?: boolean;
  jump?: boolean; attack?: boolean; light?: boolean; use?: boolean;
  crouch?: boolean; dash?: boolean; throwStone?: boolean;
}
export interface Options {
  heroes?: number; spawnedGuards?: number; addedSolids?: number; gameplayOnly?: boolean;
}
export interface SolidDef {
  vertices: ArrayLike<number>; indices?: ArrayLike<number>; at?: Vector; surface?: number;
  tag?: bigint;
}
export interface GuardDef {
  post: Vector; yaw?: number; patrol?: Vector[]; values?: { name: string; value: number }[];
}
export interface Probe {
  at: Vector; radius?: number; length?: number; actors?: boolean; but?: number;
}

export interface Figure {
  foot: Vector; velocity: Vector; yaw: number; bodyOffset: number; height: number; noise: number;
  zone: string; grounded: boolean; lit: boolean; placed: boolean;
}
export interface Stance {
  channels: number[]; state: string; from: string; weight: number; phase: number;
}
export interface Shot {
  lens: Vector; target: Vector; up: Vector; fov: number; yaw: number; pitch: number; arm: number;
  opacity: number;
}
export interface Hit {
  point: Vector; normal: Vector; distance: number; solid: number; actor: number; tag: bigint;
  surface: number; kind: "ground" | "steep" | "wall" | "ceiling";
}
export interface ActorReport {
  figure: Figure; stance: Stance; shot: Shot; ground: Hit; contacts: Hit[]; radius: number;
  health: number; battery: number; mode: string; sees: number;
}
export interface SolidReport {
  offset: Vector; yaw: number; pivot: Vector; tag: bigint; on: boolean;
}
export interface GameEvent {
  kind: string; actor: number; value: number; at: Vector; sound: string | null; other: number;
}
export interface Reason {
  code: number; actor: number; solid: number; value: number; limit: number; more: number[];
  at: Vector; other: number;
}

// ---- The WebAssembly instance --------------------------------------------------------------------

type Address = number;
type Argument = number | bigint;

const recordings = new Map<Address, Uint8Array[]>();

async function readBeside(name: string): Promise<BufferSource> {
  const url = new URL(name, import.meta.url);
  const files = "node:fs/promises"; // Node cannot fetch a file; a bundler must not follow this
  return url.protocol === "file:"
    ? (await import(/* @vite-ignore */ files)).readFile(url)
    : (await fetch(url.href)).arrayBuffer();
}

const { instance } = await WebAssembly.instantiate(await readBeside("sconce.wasm"), {
  sconce: {
    write_recording(game: Address, bytes: Address, size: number): boolean {
      return recordings.get(game)?.push(heap().slice(bytes, bytes + size)) !== undefined;
    },
  },
  // The C library's snprintf brings these in, and never calls them.
  wasi_snapshot_preview1: { fd_close() {}, fd_seek() {}, fd_write() {} },
});
const c = instance.exports as Record<string, (...args: Argument[]) => number>;
const memory = instance.exports.memory as WebAssembly.Memory;
c._initialize();

// The buffer is replaced whenever the memory grows.
const heap = (): Uint8Array => new Uint8Array(memory.buffer);
const view = (): DataView => new DataView(memory.buffer);
const word = (at: Address): number => view().getUint32(at, true);

function chars(at: Address): string {
  return new TextDecoder().decode(heap().subarray(at, heap().indexOf(0, at)));
}

const temporaries: Address[] = [];

/** Zeroed, and good until the end of the enclosing `scoped`. */
function allocate(size: number): Address {
  const at = c.malloc(Math.max(size, 1)) >>> 0;
  if (at === 0) throw new RangeError("out of memory");
  temporaries.push(at);
  heap().fill(0, at, at + size);
  return at;
}

function scoped<T>(work: () => T): T {
  const kept = temporaries.length;
  try {
    return work();
  } finally {
    for (const at of temporaries.splice(kept)) c.free(at);
  }
}

function copyIn(bytes: Uint8Array): Address {
  const at = allocate(bytes.length + 1);
  heap().set(bytes, at);
  return at;
}

const text = (value: string): Address => copyIn(new TextEncoder().encode(value));

// ---- Structs, by the layouts that bindings.c gives -----------------------------------------------

interface Type {
  size: number;
  read(at: Address): any;
  write(at: Address, value: any): void;
}

function scalar(size: number, name: "Int32" | "Uint32" | "Float32" | "Float64"): Type {
  return {
    size,
    read: (at) => view()[`get${name}`](at, true),
    write: (at, value) => view()[`set${name}`](at, value, true),
  };
}

const types: Record<string, Type> = {
  int32: scalar(4, "Int32"),
  uint32: scalar(4, "Uint32"),
  float: scalar(4, "Float32"),
  double: scalar(8, "Float64"),
  uint64: {
    size: 8,
    read: (at) => view().getBigUint64(at, true),
    write: (at, value) => view().setBigUint64(at, value, true),
  },
  bool: {
    size: 1,
    read: (at) => heap()[at] !== 0,
    write: (at, value) => view().setUint8(at, value ? 1 : 0),
  },
  text: {
    size: 4,
    read: (at) => (word(at) === 0 ? null : chars(word(at))),
    write: (at, value) => types.uint32.write(at, text(value)),
  },
  chars: { size: 1, read: chars, write() {} },
};

function readArray(type: string, at: Address, count: number): any[] {
  return Array.from({ length: count }, (_, i) => types[type].read(at + i * types[type].size));
}

function array(type: string, values: ArrayLike<unknown>): Address {
  const at = allocate(values.length * types[type].size);
  for (let i = 0; i < values.length; i++) types[type].write(at + i * types[type].size, values[i]);
  return at;
}

interface Member { offset: number; type: string; length: number; count?: string; names: Address }

class Struct implements Type {
  readonly members = new Map<string, Member>();
  constructor(readonly name: string, readonly size: number) {}

  read(at: Address): object {
    const value: Record<string, any> = {};
    for (const [name, { offset, type, length, count, names }] of this.members) {
      const one = types[type].read(at + offset);
      if (length > 0) value[name] = readArray(type, at + offset, count ? value[count] : length);
      else value[name] = names !== 0 ? chars(word(names + 4 * one)) : one;
    }
    return value;
  }

  write(at: Address, value: Record<string, any>): void {
    const isVector = this.members.has("x");
    for (const name of isVector ? this.members.keys() : Object.keys(value)) {
      const member = this.members.get(name);
      if (member === undefined) {
        const names = [...this.members.keys()].join(", ");
        throw new TypeError(`${this.name} has no "${name}"; it has ${names}`);
      }
      if (value[name] === undefined && !isVector) continue;
      if (member.count === undefined) types[member.type].write(at + member.offset, value[name]);
      else types.uint32.write(at + member.offset, array(member.type, value[name]));
      if (member.count) this.write(at, { [member.count]: value[name].length });
    }
  }
}

const camel = (name: string): string => name.replace(/_(.)/g, (_, first) => first.toUpperCase());

for (let row = c.sc_wasm_bindings(); word(row) !== 0; row += 8 * 4) {
  const [owner, size, name, offset, type, length, count, names] = readArray("uint32", row, 8);
  const struct = (types[chars(owner)] ??= new Struct(chars(owner), size)) as Struct;
  struct.members.set(camel(chars(name)), {
    offset, type: chars(type), length, names, count: count ? camel(chars(count)) : undefined,
  });
}

// ---- Calls ---------------------------------------------------------------------------------------

/** An argument that lives in the instance's memory. WebAssembly passes a struct by its address. */
type Lazy = Argument | (() => Address);

const struct = (type: string, value: object): Lazy => () => array(type, [value]);
const point = (value: Vector): Lazy => struct("sc_point", value);
const vector = (value: Vector): Lazy => struct("sc_vec3", value);
const named = (name: string): Lazy => () => text(name);
const probe = (value: Probe): Lazy => struct("sc_probe", { but: NO_ACTOR, ...value });

/** Calls a function whose last parameter is an sc_error. */
function call(name: string, ...args: Lazy[]): void {
  scoped(() => {
    const error = allocate(types.sc_error.size);
    if (c[name](...args.map((each) => (typeof each === "function" ? each() : each)), error) !== 0) {
      throw new Error(types.sc_error.read(error).message);
    }
  });
}

/** The same, for one that gives a value just before the error. */
function ask(type: string, name: string, ...args: Lazy[]): any {
  return scoped(() => {
    const answer = allocate(types[type].size);
    call(name, ...args, answer);
    return types[type].read(answer);
  });
}

const MAX_OVERLAPS = 256;

export class Game {
  private constructor(private address: Address) {}

  /** From the bytes that `sconce export` writes. */
  static load(level: ArrayBuffer | Uint8Array, options: Options = {}): Game {
    const bytes = new Uint8Array(level);
    return scoped(() => {
      const room = allocate(types.sc_game_options.size);
      c.sc_default_game_options(room);
      types.sc_game_options.write(room, options);
      return new Game(ask("uint32", "sc_game_load_with", copyIn(bytes), bytes.length, room));
    });
  }

  /** Frees its memory, which the garbage collector cannot. */
  destroy(): void {
    c.sc_game_destroy(this.address);
    recordings.delete(this.address);
    this.address = 0;
  }

  /** One tick, with a command for each hero. */
  step(...commands: Command[]): void {
    this.call("step", () => array("sc_command", commands), commands.length);
  }

  field(name: string): number { return this.ask("double", "field", named(name)); }
  findActor(name: string): number { return this.ask("int32", "find_actor", named(name)); }
  findSolid(name: string): number { return this.ask("int32", "find_solid", named(name)); }
  actor(id: number): ActorReport { return this.ask("sc_actor_report", "actor", id); }
  solid(id: number): SolidReport { return this.ask("sc_solid_report", "solid", id); }
  actors(): number[] { return this.ids("actors"); }
  solids(): number[] { return this.ids("solids"); }
  events(): GameEvent[] { return this.lastStep("sc_event", "events"); }
  reasons(): Reason[] { return this.lastStep("sc_reason", "reasons"); }
  hash(): bigint { return BigInt.asUintN(64, BigInt(c.sc_game_hash(this.address))); }

  /** Nine numbers a triangle, relative to the solid's pivot. */
  triangles(solid: number): Float32Array {
    return scoped(() => {
      const count = c.sc_game_triangles(this.address, solid, 0, 0);
      const at = allocate(9 * count * types.float.size);
      c.sc_game_triangles(this.address, solid, at, count);
      return new Float32Array(memory.buffer, at, 9 * count).slice();
    });
  }

  /** The first thing in the probe's way, or null. */
  cast(from: Probe, to: Vector): Hit | null {
    const hit: Hit = this.ask("sc_game_hit", "cast", probe(from), point(to));
    return hit.solid === NO_SOLID && hit.actor === NO_ACTOR ? null : hit;
  }

  overlap(at: Probe): Hit[] {
    return scoped(() => {
      const hits = allocate(MAX_OVERLAPS * types.sc_game_hit.size);
      const count = this.ask("uint32", "overlap", probe(at), hits, MAX_OVERLAPS);
      return readArray("sc_game_hit", hits, count);
    });
  }

  get(name: string): number { return this.ask("double", "get", named(name)); }
  set(name: string, value: number | boolean): void { this.call("set", named(name), +value); }
  setFlag(name: string, value: number): void { this.call("set_flag", named(name), value); }

  addHero(at: Vector, yaw = 0): number { return this.ask("int32", "add_hero", point(at), yaw); }
  spawnGuard(def: GuardDef): number {
    return this.ask("int32", "spawn_guard", struct("sc_guard_def", def));
  }
  removeActor(actor: number): void { this.call("remove_actor", actor); }
  place(actor: number, at: Vector): void { this.call("place", actor, point(at)); }
  push(actor: number, velocity: Vector, ticks: number): void {
    this.call("push", actor, vector(velocity), ticks);
  }
  addImpulse(actor: number, change: Vector): void {
    this.call("add_impulse", actor, vector(change));
  }
  setVelocity(actor: number, to: Vector): void { this.call("set_velocity", actor, vector(to)); }
  hurt(hero: number, damage: number): void { this.call("hurt", hero, damage); }
  stun(guard: number, ticks: number, push: Vector): void {
    this.call("stun", guard, ticks, vector(push));
  }
  makeNoise(at: Vector, radius: number): void { this.call("make_noise", point(at), radius); }

  addSolid(def: SolidDef): number {
    const vertexCount = def.vertices.length / 3;
    const triangleCount = (def.indices?.length ?? vertexCount) / 3;
    return this.ask("int32", "add_solid", struct("sc_solid", { ...def, vertexCount, triangleCount }));
  }
  removeSolid(solid: number): void { this.call("remove_solid", solid); }
  switchSolid(solid: number, on: boolean): void { this.call("switch_solid", solid, +on); }
  moveSolid(solid: number, offset: Vector, yaw = 0): void {
    this.call("move_solid", solid, vector(offset), yaw);
  }
  tagSolid(solid: number, tag: bigint): void { this.call("tag_solid", solid, tag); }

  save(): Uint8Array {
    return scoped(() => {
      const room = c.sc_game_state_size(this.address);
      const at = allocate(room);
      const used = this.ask("uint32", "save", at, room);
      return heap().slice(at, at + used);
    });
  }
  restore(state: Uint8Array): void { this.call("restore", () => copyIn(state), state.length); }

  record(): void {
    if (!recordings.has(this.address)) recordings.set(this.address, []);
    call("sc_wasm_record", this.address);
  }

  /** Gives the file that every command of the workbench opens. */
  endRecording(): Blob {
    this.call("end_recording");
    const file = new Blob(recordings.get(this.address), { type: "application/yaml" });
    recordings.delete(this.address);
    return file;
  }

  private call(name: string, ...args: Lazy[]): void {
    call(`sc_game_${name}`, this.address, ...args);
  }

  private ask(type: string, name: string, ...args: Lazy[]): any {
    return ask(type, `sc_game_${name}`, this.address, ...args);
  }

  private ids(name: string): number[] {
    return scoped(() => {
      const count = c[`sc_game_${name}`](this.address, 0, 0);
      const at = allocate(count * types.int32.size);
      return readArray("int32", at, c[`sc_game_${name}`](this.address, at, count));
    });
  }

  private lastStep(type: string, name: string): any[] {
    return scoped(() => {
      const count = allocate(types.uint32.size);
      return readArray(type, c[`sc_game_${name}`](this.address, count), word(count));
    });
  }
}
