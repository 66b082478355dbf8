// Lists the matches, and watches the one that the address names.

import { Refusal, fetchMap, listMatches, liveEvents } from "./api.js";
import { Field } from "./field.js";
import { Lens } from "./lens.js";
import { element, people, showMatches, showMoment, showNotice, showScores, showStatus } from "./panels.js";
import { Timeline } from "./timeline.js";

const pollEvery = 3000; // ms; a lost stream is tried again at the same pace

const field = new Field(element("field"));
const lens = new Lens(element("field"));
const passwords = new Map(); // by match, and only in memory
let matches = [];
let watching = unwatched();

function unwatched() {
  return { name: null, profiles: new Map(), timeline: new Timeline(), link: null };
}

function follow(id) {
  if (lens.subject === id) lens.showAll();
  else lens.follow(id);
  element("stage").scrollIntoView({ behavior: "smooth", block: "nearest" });
}

function receive(view, name, data, access) {
  if (name === "setup") {
    Object.assign(view, { setup: data, picture: null, timeline: new Timeline() });
    fetchMap(view.name, access).then((picture) => {
      if (view.setup === data) view.picture = picture;
    }, () => access.link.abort());
  } else if (name === "scores") {
    view.scores = data;
    view.profiles = new Map(data.tanks.map((tank) => [tank.id, tank]));
    if (lens.subject && !view.profiles.has(lens.subject)) lens.showAll();
    showScores(view, follow);
    showNotice(null);
    showStatus("Live");
  } else if (name === "frame") {
    view.timeline.push(data);
  }
}

// stream follows a match until its link ends. The next poll starts it again.
async function stream(view, { locked }) {
  const link = (view.link = new AbortController());
  const access = { password: passwords.get(view.name), locked, link, signal: link.signal };
  if (locked && !access.password) {
    showNotice("This match has a password", "Ask its host for it.", true);
    return;
  }
  if (!view.scores) showNotice("Waiting for the picture", "A server can show its matches with a delay.");
  try {
    for await (const [name, data] of liveEvents(view.name, access)) receive(view, name, data, access);
  } catch (error) {
    if (error instanceof Refusal && access.password && [401, 429].includes(error.status)) {
      passwords.delete(view.name);
      showNotice("This match has a password", error.message, true);
      return;
    }
    if (error instanceof Refusal) showNotice("Cannot watch this match", error.message);
  }
  link.abort();
  view.link = null;
  if (view === watching) showStatus("Reconnecting");
}

// choose watches the match that the address names, or else stays with this one, or else takes the fullest.
function choose() {
  const named = (name) => matches.find((match) => match.name === name);
  const match = named(new URLSearchParams(location.hash.slice(1)).get("match")) ?? named(watching.name)
    ?? matches.toSorted((a, b) => people(b) - people(a) || a.locked - b.locked)[0];
  if (match?.name !== watching.name) {
    watching.link?.abort();
    watching = { ...unwatched(), name: match?.name };
    document.title = match ? `${match.name} · Tank Arena` : "Tank Arena";
    lens.showAll();
    showScores(watching, follow);
    showStatus("");
  }
  showMatches(matches, watching.name);
  if (!match) showNotice("All quiet", "No match is running. One starts when the first player joins.");
  else if (!watching.link && !document.hidden) stream(watching, match);
}

async function poll() {
  if (document.hidden) return;
  try {
    matches = await listMatches();
  } catch {
    if (!watching.link) showNotice("The server does not answer", "This page keeps trying.");
    return;
  }
  choose();
}

let lastDrawn = 0;

function draw(now) {
  requestAnimationFrame(draw);
  const seconds = (now - lastDrawn) / 1000;
  lastDrawn = now;
  const { timeline, setup } = watching;
  timeline.advance(seconds);
  const subject = timeline.tanks.find((tank) => tank.id === lens.subject && !tank.inMirror);
  lens.advance(seconds, subject && { x: subject.x / setup.size, z: subject.z / setup.size });
  field.draw(watching, lens);
  showMoment(watching, lens.subject);
}

element("zoom-in").onclick = () => lens.zoomBy(1.5);
element("zoom-out").onclick = () => lens.zoomBy(1 / 1.5);
element("zoom-all").onclick = () => lens.showAll();
element("unlock").onsubmit = (event) => {
  event.preventDefault();
  passwords.set(watching.name, element("password").value);
  element("unlock").reset();
  watching.link = null;
  choose();
};
addEventListener("hashchange", () => {
  choose();
  element("stage").scrollIntoView({ behavior: "smooth", block: "nearest" });
});
// A tab that nobody looks at gives up its place among the viewers.
document.addEventListener("visibilitychange", () => (document.hidden ? watching.link?.abort() : poll()));

setInterval(poll, pollEvery);
poll();
requestAnimationFrame(draw);
