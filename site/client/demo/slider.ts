// The two fields of a number: a slider, and a box to type in.
import type { ParamValue, Slider } from "../../../shared/chapter/params.ts";
import { element } from "./element.ts";

/** The stops along a logarithmic slider. */
const STOPS = 200;

export interface Field {
  input: HTMLElement;
  show(value: ParamValue): void;
}

/** The nearest value that the parameter may have. */
function snap({ min, max, step }: Slider, value: number): number {
  const nearest = Number((min + Math.round((value - min) / step) * step).toPrecision(12));
  return Math.max(min, Math.min(max, nearest));
}

export function createSlider(param: Slider, onInput: (value: number) => void): Field {
  const { min, max, step, logarithmic } = param;
  const valueAt = (position: number) =>
    logarithmic ? snap(param, min * (max / min) ** (position / STOPS)) : position;
  const positionOf = (value: number) =>
    logarithmic ? STOPS * Math.log(value / min) / Math.log(max / min) : value;

  const input = element("input", {
    type: "range",
    min: String(positionOf(min)),
    max: String(positionOf(max)),
    step: String(logarithmic ? 1 : step),
  });
  input.addEventListener("input", () => onInput(valueAt(input.valueAsNumber)));

  return {
    input,
    show(value: number): void {
      // Several stops can share a value. Snapping back to one of them would trap the arrow keys.
      if (valueAt(input.valueAsNumber) !== value) input.valueAsNumber = positionOf(value);
      input.ariaValueText = String(value);
    },
  };
}

export function createNumberBox(param: Slider, onInput: (value: number) => void): Field {
  const [min, max, step] = [param.min, param.max, param.step].map(String);
  const input = element("input", { type: "number", min, max, step });
  // The usual width would cut a large count short.
  input.style.minWidth = `calc(${max.length}ch + 1.25rem)`;
  let current = "";
  let typing = false;
  input.addEventListener("input", () => {
    typing = true;
    if (input.value !== "") onInput(snap(param, input.valueAsNumber));
    typing = false;
  });
  input.addEventListener("change", () => input.value = current);

  return {
    input,
    show(value: number): void {
      current = String(value);
      // What is typed stays until it is finished: "1" may be too small, and on its way to "12".
      if (!typing) input.value = current;
    },
  };
}
