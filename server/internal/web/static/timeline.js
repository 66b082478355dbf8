// Timeline plays frames a little behind their arrival, and blends between them.

export const tickRate = 60;
const delay = 15; // ticks behind the newest frame: two and a half frames
const maxGap = tickRate; // ticks over which nothing is blended
const trailTicks = 9 * tickRate;
const impactTicks = 12 * tickRate; // a wreck's mark lasts this long
const flashTicks = 9;

const radians = (degrees) => (degrees * Math.PI) / 180;
const blend = (from, to, share) => from + (to - from) * share;
const blendAngle = (from, to, share) => from + Math.atan2(Math.sin(to - from), Math.cos(to - from)) * share;

function readTank([id, x, z, yaw, aim, health, jumps, inMirror, shielded]) {
  return { id, x, z, yaw: radians(yaw), aim: radians(aim), health: health / 100, jumps, inMirror, shielded };
}

function readShell([id, tick, x, z, vx, vz]) {
  return { id, tick, x, z, vx, vz, end: Infinity };
}

// shellAt returns where a shell is at a tick. Seen from above, it flies in a straight line.
export function shellAt(shell, tick) {
  const seconds = Math.max(tick - shell.tick, 0) / tickRate;
  return { x: shell.x + shell.vx * seconds, z: shell.z + shell.vz * seconds };
}

export class Timeline {
  tick = 0;
  tanks = [];
  shells = [];
  impacts = [];
  trails = new Map(); // by tank id: where it has been, oldest first
  #frames = [];
  #shots = [];

  push({ tick, tanks, shells, impacts, shots }) {
    const frames = this.#frames;
    if (!(tick - frames.at(-1)?.tick <= maxGap && tick >= frames.at(-1).tick)) {
      frames.length = this.impacts.length = 0;
      this.tick = tick - delay;
      this.trails.clear();
    }
    frames.push({ tick, tanks: new Map(tanks.map(readTank).map((tank) => [tank.id, tank])) });

    for (const { shell, tick: end, surface, fatal } of impacts) {
      const spent = { ...readShell(shell), end };
      this.shells.push(spent);
      this.impacts.push({ ...shellAt(spent, end), tick: end, seed: spent.id, surface, fatal });
    }
    this.shells = this.shells.filter(({ end }) => end > this.tick && end <= tick).concat(shells.map(readShell));
    this.impacts = this.impacts.filter((impact) => this.tick - impact.tick < (impact.fatal ? impactTicks : 2 * tickRate));
    this.#shots = this.#shots.filter(([, fired]) => this.tick - fired < flashTicks).concat(shots);
    this.tick = Math.max(this.tick, tick - maxGap);
    while (frames[1]?.tick <= this.tick) this.#extendTrails(frames.shift());
  }

  // advance moves on by some seconds, a little faster or slower to keep its distance from the newest frame.
  advance(seconds) {
    const frames = this.#frames;
    if (frames.length === 0) return;
    const newest = frames.at(-1).tick;
    const pace = 1 + Math.max((newest - delay - this.tick) / tickRate, -0.5);
    this.tick = Math.min(this.tick + seconds * tickRate * pace, newest);
    while (frames[1]?.tick <= this.tick) this.#extendTrails(frames.shift());

    const [from, to = from] = frames;
    const share = Math.max((this.tick - from.tick) / (to.tick - from.tick || Infinity), 0);
    this.tanks = Array.from(from.tanks.values(), (tank) => this.#blendTank(tank, to.tanks.get(tank.id), share));
  }

  #blendTank(from, next, share) {
    const to = next?.jumps === from.jumps ? next : from; // nothing slides through a portal or a respawn
    const fired = this.#shots.findLast(([id, tick]) => id === from.id && tick <= this.tick)?.[1] ?? -Infinity;
    return {
      ...from,
      x: blend(from.x, to.x, share),
      z: blend(from.z, to.z, share),
      yaw: blendAngle(from.yaw, to.yaw, share),
      aim: blendAngle(from.aim, to.aim, share),
      flash: Math.max(1 - (this.tick - fired) / flashTicks, 0),
    };
  }

  #extendTrails({ tick, tanks }) {
    const trails = new Map();
    for (const { id, x, z, jumps, inMirror } of tanks.values()) {
      const trail = (this.trails.get(id) ?? []).filter((point) => point.jumps === jumps && tick - point.tick < trailTicks);
      const last = trail.at(-1);
      if (!inMirror && (!last || Math.hypot(x - last.x, z - last.z) > 5)) trail.push({ tick, x, z, jumps });
      trails.set(id, trail);
    }
    this.trails = trails;
  }
}
