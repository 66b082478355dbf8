// The things on the field. Each is drawn around the origin, in world units.

const ink = "#0a111c";
const shadow = "rgb(14 30 66 / 35%)";

// Players' colours stay apart for colour-blind eyes. Enemies differ by shape too.
const playerColours = ["#56b4ff", "#ffb020", "#2fd6a3", "#f5e94e", "#e79bd0", "#a99bff", "#7fe7f5", "#ff8f5e"];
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

function star(points, outer, inner) {
  const path = new Path2D();
  for (let i = 0; i < 2 * points; i++) {
    const radius = i % 2 ? inner : outer;
    path.lineTo(radius * Math.sin((i * Math.PI) / points), radius * Math.cos((i * Math.PI) / points));
  }
  return path;
}

// Each of the two tree models is tiers of branches, from the ground up.
const treeModels = [
  [[star(8, 7.5, 5), "#17402f"], [star(7, 5.2, 3.2), "#2f6b4c"], [star(5, 2.6, 1.4), "#e4eef5"]],
  [[star(11, 7, 5.8), "#274a45"], [star(9, 5, 4), "#4b7d6c"], [star(7, 2.8, 2), "#e4eef5"]],
];

export function drawTree(pen, index) {
  glow(pen, 2.5, 2.5, 9, shadow, shadow, "transparent");
  pen.rotate(index);
  for (const [tier, colour] of treeModels[index % treeModels.length]) {
    pen.fillStyle = colour;
    pen.fill(tier);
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

// drawImpact draws what a shell did some seconds ago.
export function drawImpact(pen, { surface, fatal, seed }, seconds) {
  const age = seconds / (fatal ? 1.3 : surface === "water" ? 1.1 : 0.6);
  if (age >= 1 || surface === "nothing") return;
  const radius = (fatal ? 32 : 12) * (1 - (1 - age) ** 3);
  pen.globalAlpha = 1 - age;
  if (surface === "water") {
    ring(pen, radius, 1.2, "#dff3ff");
    ring(pen, radius * 0.55, 0.8, "#dff3ff");
    return;
  }
  if (surface === "tank") {
    glow(pen, 0, 0, radius, "#fffbe6", "#ffb52e", "rgb(235 70 20 / 80%)", "rgb(60 30 30 / 0%)");
  } else {
    glow(pen, 0, 0, radius * 0.8, "#ffe2a8", "rgb(80 88 110 / 60%)", "rgb(80 88 110 / 0%)");
  }
  if (fatal) ring(pen, radius * 1.35, 2 * (1 - age), "#ff9d45");
  for (let piece = 0; piece < (fatal ? 14 : 5); piece++) {
    const angle = 2 * Math.PI * scatter(seed + 31 * piece);
    const distance = radius * (0.7 + 0.8 * scatter(seed + 17 * piece + 5));
    disc(pen, distance * Math.sin(angle), distance * Math.cos(angle), fatal ? 1.2 : 0.6, piece % 2 ? "#2a2630" : "#ff8a2a");
  }
}
