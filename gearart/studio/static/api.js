// Asking the server. Answers are laid out as pictures.py describes.

import { toast } from "./dom.js";

const STOPPED = "The studio has stopped. Run gearart studio again, and this page will go on.";
const RETRY = 1000; // ms

let isStopped = false;
let mostBytes = Infinity;

/**
 * Gives the answer, or one with a `refusal` if anything went wrong, or null if `signal` ended it.
 * Ending a request also stops the server's work on it. If the server is gone, it waits for it.
 */
export async function ask(job, request = {}, signal = undefined) {
  const body = JSON.stringify(request);
  while (!signal?.aborted) {
    const [isFine, buffer] = await fetch(`/private/${job}`, { method: "POST", body, signal })
      .then(async (response) => [response.ok, await response.arrayBuffer()])
      .catch(() => []);
    if (signal?.aborted) break;
    if (isStopped || !buffer) toast(buffer ? "" : STOPPED, 0);
    isStopped = !buffer;
    if (buffer) return isFine ? unpack(buffer) : failed(new TextDecoder().decode(buffer));
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
  return null;
}

const failed = (message) => ({ refusal: { path: "", problem: message, message } });

function unpack(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  const start = 4 + length;
  const text = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  const answer = JSON.parse(text, (_, value) => {
    if (value?.$floats) return new Float32Array(buffer, start + value.$floats[0], value.$floats[1]);
    if (value?.$bytes) return new Uint8Array(buffer, start + value.$bytes[0], value.$bytes[1]);
    return value;
  });
  return Object.assign(answer, { buffer });
}

export function limitFiles(most) {
  mostBytes = most;
}

/** A user's file as a request holds it, or null after saying why not. It `mayBeCut` to the limit. */
export async function encoded(file, mayBeCut = false) {
  if (!file) return null;
  const { name, size } = file;
  const limit = `${name} is over ${mostBytes / 1e6} MB, the studio's limit. Use the command line.`;
  if (size > mostBytes && !mayBeCut) return toast(limit) ?? null;
  const reader = new FileReader();
  reader.readAsDataURL(file.slice(0, mostBytes));
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  if (reader.error) return toast(`${name} cannot be read. Choose a file, not a folder.`) ?? null;
  return { name, data: reader.result.split(",")[1] ?? "", tooLarge: size > mostBytes && limit };
}

/** A line of work in which each new request ends the last. */
export class Lane {
  #controller = new AbortController();

  restart() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
