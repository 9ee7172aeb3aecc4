// Playing the machine. Time is in turns. The server poses the mechanism for every frame, a batch
// ahead of what is shown.

import { ask, Lane } from "./api.js";
import { byId, sentence, setIcon, toast, whileBusy } from "./dom.js";
import { editor } from "./editor.js";
import { history } from "./history.js";
import { viewer } from "./viewer.js";

const FPS = 60;
const BATCH = 45; // frames
const PACES = {
  slow: () => 0.06,
  normal: (turns) => Math.max(0.25, turns / 90),
  fast: (turns) => Math.max(1.5, turns / 10),
};

const [playButton, scrubber] = [byId("play"), byId("scrubber")];
const [loads, plays] = [new Lane(), new Lane()];
let loading = null; // a promise of the reel's length
let isPlaying = false;
let share = 1;
let isSeeking = false;

function setPlaying(now) {
  isPlaying = now;
  setIcon(playButton, now ? "pause" : "play").ariaLabel = now ? "Pause" : "Play";
  return plays.restart();
}

function stop() {
  if (!loading) return;
  setPlaying(false);
  loads.restart();
  loading = null;
  scrubber.value = share = 1;
  byId("stop").disabled = true;
  viewer.paint({ reel: null, moment: null });
  viewer.setStage(null);
}

/** Gives the answer, or null if there is none to use. */
async function request(job, fields, signal) {
  const answer = await ask(job, { design: history.design, ...fields }, signal);
  if (!answer?.refusal) return answer;
  toast(sentence(answer.refusal.message));
  stop();
  return null;
}

async function load() {
  const signal = loads.restart();
  byId("stop").disabled = false;
  await editor.idle();
  const { buffer, ...reel } = (await whileBusy(request("play", {}, signal))) ?? {};
  if (!buffer) return null;
  viewer.paint({ reel }, [buffer]);
  viewer.setStage(reel.view);
  return reel.turns;
}

async function play() {
  const signal = setPlaying(true);
  loading ??= load();
  const turns = await loading;
  if (!turns || signal.aborted) return;
  const step = PACES[byId("speed").value](turns) / FPS;
  const batchAt = (first) =>
    request("frames", { first: Math.min(first, turns), step, count: BATCH }, signal);
  let first = share < 1 ? share * turns : 0;
  for (let coming = batchAt(first); ; first += BATCH * step) {
    const batch = await coming;
    if (!batch) return;
    coming = batchAt(first + BATCH * step);
    let news = { shots: batch.shots };
    const started = performance.now();
    for (
      let frame = 0;
      frame < BATCH;
      frame = Math.floor(((performance.now() - started) * FPS) / 1000)
    ) {
      if (signal.aborted) return;
      const now = first + frame * step;
      if (now >= turns) return stop();
      scrubber.value = share = now / turns;
      viewer.paint({ ...news, moment: { turns: now, frame } });
      news = {};
      await new Promise(requestAnimationFrame);
    }
  }
}

/** One request at a time, always for where the scrubber is now. */
async function seek() {
  share = +scrubber.value;
  if (isSeeking) return;
  isSeeking = true;
  const signal = setPlaying(false);
  loading ??= load();
  const turns = await loading;
  for (let shown = null; turns && shown !== share && !signal.aborted; ) {
    shown = share;
    const batch = await request("frames", { first: shown * turns, step: 0, count: 1 }, signal);
    if (batch) viewer.paint({ shots: batch.shots, moment: { turns: shown * turns, frame: 0 } });
  }
  isSeeking = false;
}

export const togglePlay = () => (isPlaying ? setPlaying(false) : play());

playButton.onclick = togglePlay;
scrubber.oninput = seek;
scrubber.onkeydown = (event) => {
  const way = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
  if (!way) return;
  event.preventDefault();
  scrubber.value = +scrubber.value + way * (event.shiftKey ? 0.1 : 0.01);
  seek();
};
byId("stop").onclick = () => {
  stop();
  playButton.focus();
};
byId("speed").onchange = () => isPlaying && play();
editor.on("editing", stop);
