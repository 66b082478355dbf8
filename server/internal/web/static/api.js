// Requests to the server. Every URL is relative, so the page works under a proxy's path.

// Refusal is an answer other than success. Its message is the server's sentence.
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

async function get(url, { password, locked, signal }) {
  const headers = {};
  if (password) {
    headers.Authorization = `Basic ${btoa(String.fromCharCode(...new TextEncoder().encode(`:${password}`)))}`;
  }
  // With credentials, a refusal would open the browser's own password dialog.
  const response = await fetch(url, { headers, signal, credentials: locked ? "omit" : "same-origin" });
  if (!response.ok) {
    const fromServer = response.headers.get("Content-Type")?.startsWith("text/plain"); // a proxy's error is a page
    throw new Refusal(response.status, fromServer ? await response.text() : "");
  }
  return response;
}

export async function listMatches() {
  return (await get("api/matches", { signal: AbortSignal.timeout(10_000) })).json();
}

export async function fetchMap(match, access) {
  const response = await get(`api/map?${new URLSearchParams({ match })}`, access);
  return createImageBitmap(await response.blob());
}

// The server writes at least every 15 s, so a longer silence is a dead link.
const silenceLimit = 40_000;

// liveEvents yields a match's server-sent events as [name, data]. EventSource cannot send a password.
export async function* liveEvents(match, access) {
  const response = await get(`api/live?${new URLSearchParams({ match })}`, access);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let pending = ""; ; ) {
    const watchdog = setTimeout(() => reader.cancel(), silenceLimit);
    const { value, done } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const blocks = (pending + value).split("\n\n");
    pending = blocks.pop();
    for (const block of blocks) {
      const event = /^event: (\w+)\ndata: (.*)$/s.exec(block);
      if (event) yield [event[1], JSON.parse(event[2])];
    }
  }
}

function shellWord(word) {
  return /^[\p{L}\p{M}\p{N}_.:/-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

// joinCommand returns what to type to play on the server that this page came from, in phrases that belong on one line.
export function joinCommand({ name, locked, relay }) {
  const { protocol, host, port, pathname } = new URL(".", location.href);
  const scheme = protocol === "https:" ? "wss://" : port ? "" : "ws://";
  const phrases = [["tankarena", relay ? "spectate" : "join"], [scheme + host + pathname.slice(0, -1)]];
  if (name) phrases.push(["--match", name]);
  if (locked) phrases.push(["--password", "PASSWORD"]);
  return phrases.map((words) => words.map(shellWord).join(" "));
}
