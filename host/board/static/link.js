// The line to the host: pictures come in, and moves go out.

import { $, toast } from "./dom.js";

const RETRY_MS = 1500;
const SILENCE_MS = 25000; // over two missed heartbeats: the line is dead, though nothing has said so
const PATIENCE_MS = 15000;

export let picture; // the latest
let stream, timer, onPicture, onHearing;
const underWay = new Map();

// `refused` is given the reason.
export async function request(path, body, refused = toast) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, { ...post, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  refused(refusal?.error ?? "The host can't be reached.");
  return null;
}

// Whether the move was made. If not, the page has said why. On a slow line people tap again, and that is the same move.
export function send(move, fields = {}, refused = toast) {
  const key = JSON.stringify([move, { ...fields, at: null }]);
  if (!underWay.has(key)) {
    if (refused === toast) toast("");
    const made = request("/api/move", { move, at: picture.at, ...fields }, refused).then(Boolean);
    underWay.set(key, made);
    made.then(() => underWay.delete(key));
  }
  return underWay.get(key);
}

function connectIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(connect, ms);
}

function connect() {
  stream?.close();
  clearTimeout(timer);
  onHearing(null);
  if (document.hidden) return; // a pocketed phone holds no line
  connectIn(SILENCE_MS);
  stream = new EventSource("/api/page/events");
  stream.addEventListener("hearing", (event) => onHearing(JSON.parse(event.data)));
  stream.onmessage = (event) => {
    connectIn(SILENCE_MS);
    $("offline").hidden = $("entry").hidden = true;
    $("game").hidden = false;
    onPicture((picture = JSON.parse(event.data)));
  };
  stream.onerror = lost;
}

// An EventSource does not say why it failed, so a plain request finds out.
async function lost() {
  const failed = stream;
  failed.close();
  onHearing(null);
  const response = await fetch("/api/state", { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  if (failed !== stream) return;
  const locked = response?.status === 401 || response?.status === 429;
  $("offline").hidden = locked;
  if (locked) [$("entry").hidden, $("game").hidden] = [false, true];
  connectIn(locked ? SILENCE_MS : RETRY_MS);
}

async function enter(code) {
  if (await request("/api/code", { code })) toast("");
  connect();
}

function arrive() {
  const code = location.hash.slice(1); // from the QR code
  history.replaceState(null, "", location.pathname);
  if (code) enter(code);
  else connect();
}

export function follow(showPicture, showHearing) {
  [onPicture, onHearing] = [showPicture, showHearing];
  $("entry").addEventListener("submit", (event) => {
    event.preventDefault();
    enter($("code").value);
  });
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("hashchange", arrive);
  arrive();
}
