// Where the export comes from: the file itself, or `caffeine serve`.

import { pause } from "./dom.js";

const embedded = document.getElementById("export");

export const isLive = embedded === null;

/** @param {string} base64 */
function inflate(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).text();
}

/** @returns {Promise<Export>} */
export async function embeddedExport() {
  const lines = embedded?.textContent?.trim().split("\n") ?? [];
  return JSON.parse((await Promise.all(lines.map(inflate))).join(""));
}

const patience = 4000;

/** @param {string} path @param {AbortSignal} [signal] */
async function ask(path, signal) {
  const silence = "caffeine serve does not answer. It may have been stopped or suspended.";
  const response = await fetch(`api/${path}`, { signal }).catch(() => {
    throw new Error(silence);
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json().catch(() => Promise.reject(new Error(silence)));
}

/**
 * Reports on the server every second, and hands on the export whenever it has changed. A large one
 * is asked for less often, to leave the processor to the comparison. It may take long, so only the
 * question for progress has a time limit, and that is asked meanwhile too.
 * @param {(data: Export) => void} onExport @param {(contact: Contact) => void} onContact
 */
export async function follow(onExport, onContact) {
  /** @type {Progress | undefined} */
  let progress;
  const troubles = { progress: "", export: "" };
  let [shown, due, isLoading] = ["", 0, false];
  const report = () => {
    const trouble = troubles.progress || troubles.export;
    onContact({ progress, isCurrent: progress?.revision === shown, trouble });
  };
  const load = async (/** @type {string} */ revision) => {
    const started = performance.now();
    isLoading = true;
    try {
      onExport(await ask("runs"));
      [shown, troubles.export] = [revision, ""];
    } catch (error) {
      troubles.export = /** @type {Error} */ (error).message;
    }
    isLoading = false;
    due = performance.now() + Math.min(10 * (performance.now() - started), 120_000);
    report();
  };
  for (;;) {
    try {
      progress = /** @type {Progress} */ (await ask("progress", AbortSignal.timeout(patience)));
      troubles.progress = "";
      const isWanted = progress.revision !== shown || troubles.export !== "";
      const isDue = performance.now() >= due || (!progress.running && !troubles.export);
      if (isWanted && isDue && !isLoading) load(progress.revision);
    } catch (error) {
      troubles.progress = /** @type {Error} */ (error).message;
    }
    report();
    await pause(1000);
  }
}

/**
 * The server has more room for them than the export.
 * @param {Study} study @param {Run} run @returns {Promise<Details>}
 */
export async function detailsOf(study, run) {
  const bounded = study.details[study.rows.indexOf(run)];
  if (!isLive) return bounded;
  return ask(`runs/${run.RunId}`, AbortSignal.timeout(patience)).catch(() => bounded);
}
