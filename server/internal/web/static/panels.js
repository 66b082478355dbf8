// The page's text. Whatever players wrote goes in as textContent, never as markup.

import { joinCommand } from "./api.js";
import { colourOf } from "./shapes.js";
import { tickRate } from "./timeline.js";

export const element = (id) => document.getElementById(id);

const modes = { ffa: "Free for all", teams: "Teams", coop: "Co-op" };
const teams = { blue: "Blue", orange: "Orange" };

// Bots give up their seats, so only people count toward a full match.
export const people = (match) => match.players.filter(({ bot }) => !bot).length;

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const facts = (...parts) => parts.filter(Boolean).join(" · ");

// setText leaves equal text alone, which keeps a selection in it.
function setText(node, text) {
  if (node.textContent !== String(text)) node.textContent = text;
}

function fill(row, texts) {
  for (const [selector, text] of Object.entries(texts)) setText(row.querySelector(selector), text);
}

// showRows makes a list show items. Rows are kept by key, and so are their focus and animations.
function showRows(list, template, items, keyOf, update) {
  const keys = new Set(items.map((item) => String(keyOf(item))));
  for (const row of [...list.children].filter((row) => !keys.has(row.dataset.key))) row.remove();
  const rows = new Map([...list.children].map((row) => [row.dataset.key, row]));
  items.forEach((item, index) => {
    const key = String(keyOf(item));
    const row = rows.get(key) ?? element(template).content.firstElementChild.cloneNode(true);
    row.dataset.key = key;
    update(row, item);
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
}

// navigator.clipboard is missing on plain HTTP, which most game servers speak.
function copyCommand(row) {
  const button = row.querySelector(".copy");
  getSelection().selectAllChildren(row.querySelector("code"));
  if (!document.execCommand("copy")) return; // it stays selected, to copy by hand
  getSelection().removeAllRanges();
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

function showCommand(code, phrases) {
  if (code.textContent === phrases.join(" ")) return;
  const spans = phrases.map((textContent) => Object.assign(document.createElement("span"), { textContent }));
  code.replaceChildren(...spans.flatMap((span) => [" ", span]).slice(1));
}

export function showMatches(matches, watched) {
  const playing = matches.reduce((sum, match) => sum + people(match), 0);
  setText(element("totals"), playing ? `${playing} playing` : "");
  showRows(element("matches"), "match-row", matches.length ? matches : [{ name: "" }], (match) => match.name, (row, match) => {
    row.querySelector(".copy").onclick = () => copyCommand(row);
    showCommand(row.querySelector("code"), joinCommand(match));
    fill(row, { ".name": match.name || "Start a match" });
    if (!match.name) return;
    const link = row.querySelector("a");
    link.href = `#${new URLSearchParams({ match: match.name })}`;
    link.ariaCurrent = match.name === watched;
    const bots = match.players.length - people(match);
    fill(row, {
      ".seats": match.locked ? "Password" : match.max_players ? `${people(match)} / ${match.max_players} players` : "",
      ".facts": facts(match.map, modes[match.mode], bots && count(bots, "bot"), match.spectators && count(match.spectators, "spectator")),
    });
  });
}

// showNotice covers the field with a message, or uncovers it if there is none.
export function showNotice(title, text = "", asksPassword = false) {
  element("notice").hidden = !title;
  element("unlock").hidden = !asksPassword;
  setText(element("notice-title"), title ?? "");
  setText(element("notice-text"), text);
}

export function showStatus(text) {
  setText(element("status"), text);
  element("status").classList.toggle("live", text === "Live");
}

export function showScores({ setup, scores }, follow) {
  for (const id of ["scoreboard", "caption", "zoom"]) element(id).hidden = !scores;
  showKills(scores?.kills ?? []);
  showBanner(scores?.round);
  if (!scores) return;

  const players = scores.tanks.filter(({ kind }) => kind !== "enemy").sort((a, b) => b.score - a.score || b.wins - a.wins || a.id - b.id);
  setText(element("goal"), scores.sides.length ? "" : `First to ${setup.win_score.toLocaleString("en")}`);
  element("no-players").hidden = players.length > 0;
  showRows(element("sides"), "side-row", scores.sides, (side) => side.team, (row, side) => {
    row.style.setProperty("--colour", colourOf(side));
    fill(row, { ".name": teams[side.team], ".points": `${side.score} / ${side.goal}` });
    Object.assign(row.querySelector("progress"), { max: side.goal, value: side.score });
  });
  showRows(element("scores"), "score-row", players, (player) => player.id, (row, player) => {
    row.style.setProperty("--colour", colourOf(player));
    row.firstElementChild.onclick = () => follow(player.id);
    const note = player.away ? "away" : player.kind === "bot" ? "bot" : "";
    fill(row, { ".name": player.name, ".note": note, ".kills": player.kills, ".deaths": player.deaths, ".wins": player.wins, ".points": player.score });
  });
}

function showKills(kills) {
  showRows(element("kills"), "kill-row", kills.toReversed(), (kill) => `${kill.tick} ${kill.victim.id}`, (row, kill) => {
    for (const role of ["by", "victim"]) {
      fill(row, { [`.${role}`]: kill[role].name });
      row.querySelector(`.${role}`).style.color = colourOf(kill[role]);
    }
  });
}

function showBanner(round) {
  element("banner").hidden = !round?.over;
  const winner = teams[round?.winner_team] ?? round?.winner;
  setText(element("banner"), winner ? `\u2068${winner}\u2069 wins the round` : "The round is a draw");
}

// showMoment updates what changes between one set of scores and the next.
export function showMoment({ setup, scores, timeline }, subject) {
  if (!scores) return;
  const { number, deadline, over } = scores.round;
  const left = Math.max(Math.ceil((deadline - timeline.tick) / tickRate), 0);
  const clock = deadline && !over && `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
  setText(element("match-name"), setup.match);
  setText(element("match-facts"), facts(setup.map, `Round ${number}`, clock));
  for (const row of element("scores").children) {
    row.firstElementChild.ariaPressed = row.dataset.key === String(subject);
  }
}
