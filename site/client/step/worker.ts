// The worker for a step that the reader has edited. It compiles the files, guards their loops and
// traces their calls, which takes more script than a whole lesson may load.
import { FromScratchProgram } from "../../../shared/from-scratch/program.ts";
import { explainFailure, failureOf } from "../../../shared/script/failure.ts";
import type { Files } from "./messages.ts";
import { servePrograms } from "./serve.ts";

/** For the set-up, or one frame. In its first, a simulation has some seconds to catch up. */
const LOOP_SECONDS = 2;

servePrograms<Files>(
  (device, files, options) =>
    new FromScratchProgram(device, files, { ...options, loopSeconds: LOOP_SECONDS }),
  (thrown, files) => explainFailure({ file: "main.ts", code: files["main.ts"] }, failureOf(thrown)),
);
