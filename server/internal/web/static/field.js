// Field draws a match from above, with x to the right and z down.

import { colourOf, disc, drawImpact, drawSphere, drawTank, drawTree, drawWreck, scatter } from "./shapes.js";
import { shellAt, tickRate } from "./timeline.js";

const tracerTicks = 10;
const mostNames = 32; // with more players in view than this, only the followed one is named

export class Field {
  #canvas;
  #pen;

  constructor(canvas) {
    this.#canvas = canvas;
    this.#pen = canvas.getContext("2d");
  }

  draw({ setup, picture, profiles, timeline }, lens) {
    const pen = this.#pen;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    this.#clear(width, height);
    if (!setup) return;

    const scale = lens.span / setup.size; // pixels to a unit
    const left = width / 2 - lens.x * lens.span;
    const top = height / 2 - lens.z * lens.span;
    const tanks = timeline.tanks.filter(({ id }) => profiles.has(id)).map((tank) => ({ ...tank, profile: profiles.get(tank.id) }));
    const inArena = tanks.filter((tank) => !tank.inMirror);
    // From afar, things are drawn larger than life so that they can be told apart, though less so in a crowd.
    const size = Math.max(1, (0.95 + lens.span / 1200 - inArena.length / 300) / scale);

    pen.fillStyle = setup.sea;
    pen.fillRect(0, 0, width, height);
    pen.save();
    pen.translate(left, top);
    pen.scale(scale, scale);
    if (picture) pen.drawImage(picture, 0, 0, setup.size, setup.size);
    this.#drawTrails(inArena, timeline.trails, size);
    this.#drawArena(setup, inArena, timeline, size);
    pen.restore();

    const placed = inArena.map((tank) => ({ ...tank, x: left + tank.x * scale, z: top + tank.z * scale }));
    const inView = placed.filter(({ x, z }) => x > 0 && x < width && z > 0 && z < height);
    this.#drawTags(inView, 9 * size * scale, lens.subject, width < 520 ? 9.5 : 12);
    this.#drawRoom(setup.room, tanks.filter((tank) => tank.inMirror), lens.subject, width, height);
  }

  #clear(width, height) {
    const canvas = this.#canvas;
    const pixels = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
    this.#pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#pen.clearRect(0, 0, width, height);
    this.#pen.lineJoin = this.#pen.lineCap = "round";
  }

  #at({ x, z }, size, draw) {
    const pen = this.#pen;
    pen.save();
    pen.translate(x, z);
    pen.scale(size, size);
    draw(pen);
    pen.restore();
  }

  #drawTrails(tanks, trails, size) {
    const pen = this.#pen;
    pen.strokeStyle = "rgb(84 116 170 / 12%)";
    pen.lineWidth = 3 + 2 * size;
    // Three strokes, each starting nearer the tank, make a trail that fades.
    for (const share of [0, 0.35, 0.7]) {
      pen.beginPath();
      for (const tank of tanks) {
        const trail = trails.get(tank.id)?.filter(({ jumps }) => jumps === tank.jumps) ?? [];
        pen.moveTo(tank.x, tank.z);
        for (let i = trail.length - 1; i >= share * trail.length && i >= 0; i--) pen.lineTo(trail[i].x, trail[i].z);
      }
      pen.stroke();
    }
  }

  #drawArena({ trees, sphere }, tanks, { tick, impacts, shells }, size) {
    const since = (event) => (tick - event.tick) / tickRate;
    const landed = impacts.filter((impact) => impact.tick <= tick);
    for (const impact of landed.filter(({ fatal }) => fatal)) this.#at(impact, size, (pen) => drawWreck(pen, since(impact)));
    trees.forEach(([x, z], index) => this.#at({ x, z }, Math.sqrt(size), (pen) => drawTree(pen, index)));
    this.#at(sphere, 1, (pen) => drawSphere(pen, sphere.radius, tick / tickRate));
    for (const shell of shells.filter((shell) => shell.tick <= tick && tick < shell.end)) this.#drawShell(shell, tick, size);
    for (const tank of tanks) this.#at(tank, size, (pen) => drawTank(pen, tank, tank.profile));
    for (const impact of landed) this.#at(impact, Math.sqrt(size), (pen) => drawImpact(pen, impact, since(impact)));
  }

  #drawShell(shell, tick, size) {
    const pen = this.#pen;
    const head = shellAt(shell, tick);
    const tail = shellAt(shell, tick - tracerTicks);
    const tracer = pen.createLinearGradient(tail.x, tail.z, head.x, head.z);
    tracer.addColorStop(0, "rgb(255 120 30 / 0%)");
    tracer.addColorStop(1, "rgb(255 110 20)");
    pen.strokeStyle = tracer;
    pen.lineWidth = 1.5 * size;
    pen.beginPath();
    pen.moveTo(tail.x, tail.z);
    pen.lineTo(head.x, head.z);
    pen.stroke();
    disc(pen, head.x, head.z, 1.35 * size, "#e8490f");
    disc(pen, head.x, head.z, 0.8 * size, "#fff4cf");
  }

  // drawTags puts health and names over tanks whose places are in pixels.
  #drawTags(tanks, clearance, subject, fontSize) {
    const pen = this.#pen;
    const half = 0.6 * clearance;
    const players = tanks.filter(({ profile }) => profile.kind !== "enemy");
    for (const { x, z, health } of tanks.filter((tank) => tank.health < 1)) {
      pen.fillStyle = "#0a111c";
      pen.fillRect(x - half - 1, z + clearance, 2 * half + 2, 4);
      pen.fillStyle = health > 0.3 ? "#eaf1fa" : "#ff6b5e";
      pen.fillRect(x - half, z + clearance + 1, 2 * half * health, 2);
    }
    pen.font = `600 ${fontSize}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (const { id, x, z, profile } of players.filter(({ id }) => players.length <= mostNames || id === subject)) {
      const name = profile.name.replace(/^(.{12}).{2,}$/u, "$1…");
      const width = Math.min(pen.measureText(name).width, 12 * fontSize);
      const y = z - clearance - 0.75 * fontSize;
      const [back, text] = id === subject ? [colourOf(profile), "#0a111c"] : ["#131d2d", colourOf(profile)];
      pen.beginPath();
      pen.roundRect(x - width / 2 - 4, y - 0.7 * fontSize, width + 8, 1.4 * fontSize, 4);
      pen.fillStyle = back;
      pen.fill();
      pen.fillStyle = text;
      pen.fillText(name, x, y + 0.5, width);
    }
  }

  // drawRoom shows the mirror room in a corner, with the start of its first reflections, while anyone is in it.
  #drawRoom(side, tanks, subject, width, height) {
    if (tanks.length === 0) return;
    const pen = this.#pen;
    const box = Math.min(Math.max(0.24 * Math.min(width, height), 104), 240);
    const centre = { x: width - box / 2 - 12, z: height - box / 2 - 12 };
    const room = 0.7 * box;
    const scale = room / side;
    this.#at(centre, 1, () => {
      pen.beginPath();
      pen.roundRect(-box / 2, -box / 2, box, box, 10);
      pen.fillStyle = "#080a1e";
      pen.fill();
      pen.strokeStyle = "#39346e";
      pen.stroke();
      pen.clip();
      for (let i = 0; i < 70; i++) disc(pen, (scatter(i + 200) - 0.5) * box, (scatter(3 * i + 901) - 0.5) * box, 0.3 + 0.6 * scatter(i), "#aab4e8");
      for (const column of [-1, 0, 1]) {
        for (const row of [-1, 0, 1]) {
          this.#at({ x: column * room, z: row * room }, 1, () => {
            pen.scale(column ? -1 : 1, row ? -1 : 1);
            pen.globalAlpha = column || row ? 0.35 : 1;
            pen.strokeStyle = "#9d8cff";
            pen.strokeRect(-room / 2, -room / 2, room, room);
            for (const tank of tanks) this.#at({ x: tank.x * scale, z: tank.z * scale }, box / 150, () => drawTank(pen, tank, tank.profile));
          });
        }
      }
      this.#drawTags(tanks.map((tank) => ({ ...tank, x: tank.x * scale, z: tank.z * scale })), box / 17, subject, 9.5);
      pen.fillStyle = "#cfc6ff";
      pen.fillText("MIRROR ROOM", 0, -(box + room) / 4);
    });
  }
}
