// The things on the field. Each is drawn around the origin, in world units.

const ink = "#0a111c";
const shadow = "rgb(14 30 66 / 35%)";

// The two sides stay apart for colour-blind eyes, and enemies differ by shape too.
const playerColours = ["#56b4ff", "#ffb020", "#2fd6a3", "#f5e94e", "#e79bd0", "#a99bff", "#7fe7f5", "#f4f7fb"];
const teamColours = { blue: "#56b4ff", orange: "#ffa033" };

export function colourOf({ id, kind, team }) {
  return kind === "enemy" ? "#f2564d" : teamColours[team] ?? playerColours[id % playerColours.length];
}

// scatter returns a number from 0 to 1 that looks random, and is the same on every frame.
export function scatter(seed) {
  return ((Math.imul(seed, seed * 7919 + 104729) >>> 0) % 1009) / 1009;
}

export function disc(pen, x, y, radius, fill) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
}

function ring(pen, radius, width, stroke) {
  pen.beginPath();
  pen.arc(0, 0, radius, 0, 2 * Math.PI);
  pen.lineWidth = width;
  pen.strokeStyle = stroke;
  pen.stroke();
}

function glow(pen, x, y, radius, ...colours) {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
  colours.forEach((colour, i) => gradient.addColorStop(i / (colours.length - 1), colour));
  disc(pen, x, y, radius, gradient);
}

function solid(pen, path, fill) {
  pen.fillStyle = fill;
  pen.fill(path);
  pen.stroke(path);
}

// A tank faces +y here, as it faces +z in the world.
const treads = new Path2D("M-4.3-6h2.2v12h-2.2zM2.1-6h2.2v12h-2.2z");
const models = {
  player: { hull: new Path2D("M-3.2-5.4h6.4v9.2l-1 1.6h-4.4l-1-1.6z"), turret: new Path2D("M-2.3 0a2.3 2.3 0 1 0 4.6 0a2.3 2.3 0 1 0-4.6 0") },
  enemy: { hull: new Path2D("M-3.9-5.4h7.8v5.4l-3.9 7.4l-3.9-7.4z"), turret: new Path2D("M0-2.7l2.4 2.7l-2.4 2.7l-2.4-2.7z") },
};
const barrel = new Path2D("M-.65 1h1.3v6.6h.3v1.6h-1.9v-1.6h.3z");

export function drawTank(pen, tank, profile) {
  const colour = colourOf(profile);
  const { hull, turret } = profile.kind === "enemy" ? models.enemy : models.player;
  glow(pen, 1, 1, 9.5, shadow, shadow, "transparent");
  if (tank.shielded) {
    disc(pen, 0, 0, 10, "rgb(130 215 255 / 25%)");
    ring(pen, 10, 0.6, "#d5f2ff");
  }
  pen.lineWidth = 0.6;
  pen.strokeStyle = ink;
  pen.rotate(-tank.yaw);
  solid(pen, treads, "#26303f");
  solid(pen, hull, colour);
  pen.rotate(tank.yaw - tank.aim);
  pen.translate(0, -1.2 * tank.flash);
  solid(pen, barrel, "#dfe7f2");
  solid(pen, turret, colour);
  solid(pen, turret, "rgb(255 255 255 / 35%)");
  if (tank.flash > 0) glow(pen, 0, 12, 3 + 6 * tank.flash, "#fff", "rgb(255 170 50 / 85%)", "rgb(255 120 30 / 0%)");
}

// boughs returns a ring of branches of uneven length.
function boughs(count, outer, inner) {
  const path = new Path2D();
  for (let i = 0; i < 2 * count; i++) {
    const radius = i % 2 ? inner : outer * (0.78 + 0.3 * scatter(i + 40 * count));
    path.lineTo(radius * Math.sin((i * Math.PI) / count), radius * Math.cos((i * Math.PI) / count));
  }
  return path;
}

// Each of the two tree models is tiers of branches, from the ground up.
const treeModels = [
  [[boughs(13, 8.5, 4.6), "#12332a"], [boughs(10, 6.2, 3), "#1f5540"], [boughs(8, 4, 1.7), "#4a8a69"], [boughs(5, 2, 0.7), "#cfe4df"]],
  [[boughs(15, 7.6, 5.2), "#1b3a3d"], [boughs(12, 6, 3.6), "#386763"], [boughs(9, 4.2, 2), "#87b0ab"], [boughs(6, 2.3, 1), "#e4eef5"]],
];

export function drawTree(pen, index) {
  glow(pen, 2.5, 2.5, 9, shadow, shadow, "transparent");
  for (const [tier, colour] of treeModels[index % treeModels.length]) {
    pen.save();
    pen.rotate(index);
    pen.fillStyle = colour;
    pen.fill(tier);
    pen.restore();
    pen.translate(-0.4, -0.4); // toward the light
  }
}

export function drawSphere(pen, radius, seconds) {
  glow(pen, radius * 0.45, radius * 0.45, radius * 1.25, shadow, shadow, "transparent");
  const ripple = (seconds / 3) % 1;
  ring(pen, radius * (1 + 0.7 * ripple), 1.5, `rgb(140 110 255 / ${0.8 * (1 - ripple)})`);
  const chrome = pen.createRadialGradient(-radius * 0.35, -radius * 0.4, 0, 0, 0, radius);
  for (const [stop, colour] of [[0, "#fff"], [0.2, "#cfe8ff"], [0.55, "#5f8fd6"], [0.8, "#23305e"], [0.93, "#7d6fd8"], [1, "#efe6ff"]]) {
    chrome.addColorStop(stop, colour);
  }
  disc(pen, 0, 0, radius, chrome);
}

// drawWreck draws the burnt ground where a tank died some seconds ago.
export function drawWreck(pen, seconds) {
  pen.globalAlpha = Math.max(Math.min((12 - seconds) / 5, 1), 0);
  glow(pen, 0, 0, 13, "rgb(18 16 20 / 85%)", "rgb(30 26 30 / 50%)", "transparent");
  if (seconds < 3) glow(pen, 0, 0, 2 * (3 - seconds) + Math.sin(seconds * 23) ** 2, "#ffd27a", "#f2622d", "transparent");
}

// drawFireball draws billows of smoke, with flames in them that die first.
function drawFireball(pen, radius, age, seed) {
  for (const [spread, size, ...colours] of [
    [0.65, 0.55, "rgb(44 38 46 / 90%)", "rgb(60 54 64 / 70%)", "rgb(70 66 78 / 0%)"],
    [0.45 * (1 - age), 0.7 * (1 - age), "#ff8a1e", "rgb(235 80 20 / 85%)", "rgb(200 50 20 / 0%)"],
    [0.3 * (1 - age), 0.5 * (1 - age) ** 2, "#fff6d0", "rgb(255 205 80 / 80%)", "rgb(255 160 40 / 0%)"],
  ]) {
    for (let billow = 0; billow < 6; billow++) {
      const angle = seed + 1.05 * billow;
      const distance = radius * spread * (0.25 + scatter(seed + 7 * billow));
      glow(pen, distance * Math.sin(angle), distance * Math.cos(angle), radius * size, ...colours);
    }
  }
}

// drawImpact draws what a shell did some seconds ago.
export function drawImpact(pen, { surface, fatal, seed }, seconds) {
  const age = seconds / (fatal ? 1.3 : surface === "water" ? 1.1 : 0.6);
  if (age >= 1 || surface === "nothing") return;
  const radius = (fatal ? 32 : 12) * (1 - (1 - age) ** 3);
  pen.globalAlpha = 1 - age * age;
  if (surface === "water") {
    ring(pen, radius, 1.2, "#dff3ff");
    ring(pen, radius * 0.55, 0.8, "#dff3ff");
    return;
  }
  if (surface === "tank") {
    drawFireball(pen, radius, age, seed);
  } else {
    glow(pen, 0, 0, radius * 0.8, "#ffe2a8", "rgb(80 88 110 / 60%)", "rgb(80 88 110 / 0%)");
  }
  if (fatal) ring(pen, radius * 1.5, 1.5 * (1 - age) ** 2, "#ffe9c7");
  for (let piece = 0; piece < (fatal ? 14 : 5); piece++) {
    const angle = 2 * Math.PI * scatter(seed + 31 * piece);
    const distance = radius * (0.7 + 0.8 * scatter(seed + 17 * piece + 5));
    disc(pen, distance * Math.sin(angle), distance * Math.cos(angle), fatal ? 1.2 : 0.6, piece % 2 ? "#2a2630" : "#ff8a2a");
  }
}
