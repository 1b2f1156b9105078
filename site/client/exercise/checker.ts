// Runs the grader for the whole page: one answer at a time, on a device that the demos do not use,
// so that an answer which hangs can be abandoned with its device.
import { openGpu } from "../../../shared/gpu/device.ts";
import type { LoadedExercise, Verdict } from "../../../shared/workbook/mod.ts";
import { DEVICE_LOST, grade, GraderError, Watchdog } from "../../../shared/workbook/mod.ts";

// Every bundled script lies in the same folder.
const workerUrl = new URL("answer-worker.js", import.meta.url);

interface Session {
  device: GPUDevice;
  /** Ends the check that is running. */
  onLost?: () => void;
}

let session: Session | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Rejects when there is no verdict: no WebGPU, a lost device, or other trouble of the grader's. */
export function check(loaded: LoadedExercise, code: string, pictures: boolean): Promise<Verdict> {
  const verdict = queue.then(() => checkNow(loaded, code, pictures));
  queue = verdict.catch(() => {});
  return verdict;
}

async function checkNow(loaded: LoadedExercise, code: string, pictures: boolean): Promise<Verdict> {
  const watchdog = new Watchdog(closeSession);
  const lost = Promise.withResolvers<never>();
  const run = async (): Promise<Verdict> => {
    const current = session ??= await openSession();
    current.onLost = (): void => lost.reject(new GraderError(DEVICE_LOST));
    const onPhase = watchdog.enter.bind(watchdog);
    return await grade(current.device, loaded, code, { pictures, workerUrl, onPhase });
  };
  try {
    return await Promise.race([watchdog.overrun, lost.promise, run()]);
  } catch (error) {
    closeSession();
    throw error;
  } finally {
    watchdog.stop();
  }
}

async function openSession(): Promise<Session> {
  const opened: Session = await openGpu();
  opened.device.lost.then(() => {
    if (session === opened) session = undefined;
    opened.onLost?.();
  });
  return opened;
}

function closeSession(): void {
  session?.device.destroy();
  session = undefined;
}
