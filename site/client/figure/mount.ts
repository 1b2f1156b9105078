// Joins a figure's module to the picture, handles and controls that the build wrote for it.
import { applies } from "../../../shared/chapter/params.ts";
import {
  type Figure,
  handleStyle,
  initialState,
  placeHandle,
} from "../../../shared/figure/figure.ts";
import { setText, valueOf } from "../demo/element.ts";
import { unbroken } from "../unbroken.ts";
import { attachHandle } from "./handle.ts";

type Input = HTMLInputElement | HTMLSelectElement;

export function mountFigure(element: HTMLElement, figure: Figure): void {
  const svg = element.querySelector("svg")!;
  const form = element.querySelector("form")!;
  const readout = element.querySelector(".figure-readout")!;
  const inputs = [...form.querySelectorAll<Input>("[name]")];
  const handles = [...element.querySelectorAll<HTMLElement>(".figure-handle")];
  let state = initialState(figure);

  const show = (): void => {
    svg.innerHTML = figure.draw(state);
    setText(readout, unbroken(figure.readout(state)));
    for (const handle of handles) {
      handle.style.cssText += handleStyle(figure, state.points[handle.dataset.handle!]);
    }
    for (const input of inputs) {
      input.disabled = !applies(figure.controls[input.name], state.values);
      const value = input.parentElement!.querySelector(".figure-value");
      if (value) value.textContent = String(state.values[input.name]);
    }
  };
  const readControls = (): void => {
    Object.assign(state.values, ...inputs.map((input) => ({ [input.name]: valueOf(input) })));
    show();
  };

  for (const handle of handles) {
    const name = handle.dataset.handle!;
    attachHandle(handle, svg, () => state.points[name], (wanted) => {
      state.points[name] = placeHandle(figure, name, wanted);
      show();
    }, figure.handles[name].step);
  }
  form.addEventListener("input", readControls);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => {
    state = initialState(figure);
    show();
  });
  // The reader may have used a control while this script was on its way.
  readControls();
}
