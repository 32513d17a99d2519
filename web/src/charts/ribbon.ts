// The signal as a ribbon that runs under a drawn network, and thins or swells from layer to layer.
import type { Layered, Point, Summary } from "../report";
import { statistic } from "../words";
import { drawHeading } from "./chart";
import type { Layout } from "./network-layout";
import type { Box, Pen } from "./pen";
import type { Look } from "./style";

/** From 0 to 1, and a half at RMS 1: growing tenfold shows as much as shrinking tenfold. */
export function strengthOf({ rms, state }: Summary): number {
  return state === "overflow" || rms === null ? 1 : rms / (1 + rms);
}

export function drawRibbon(pen: Pen, run: Layered, look: Look, box: Box, layout: Layout, hidden: boolean): void {
  const top = box.top + 15;
  const [middle, reach] = [(top + box.bottom) / 2, (box.bottom - top) / 2];
  const signals = run.layers.map((layer) => layer.activations);
  const across: Point[] = [box.left, box.right].map((x) => [x, middle]);
  pen.line(across, hidden ? "rule" : look.color, 0.6, hidden ? [2, 4] : [], 0.6);
  if (!hidden) {
    const strengths = [0.5, ...signals.map(strengthOf)]; // the probe's inputs have RMS 1
    const edge = (side: number) => strengths.map((size, at): Point => [layout.xOf(at), middle + side * size * reach]);
    pen.area([...edge(-1), ...edge(1).reverse()], look.color, 0.5);
  }
  drawHeading(pen, run, look, [box.left - 13, box.top + 9], box.right - box.left, 12);
  for (const { index, x } of layout.columns) {
    const signal = signals[index - 1];
    const text = !signal ? "1" : hidden ? "?" : statistic(signal, "rms");
    const half = Math.min(pen.measure(text) / 2 + 3, layout.pitch / 2 - 2);
    const centre = Math.min(x, box.right + 22 - half);
    pen.rectangle({ left: centre - half, right: centre + half, top: middle - 7, bottom: middle + 7 }, "paper", 0.85);
    pen.text(text, [centre, middle + 0.5], { color: "ink", fit: 2 * half });
  }
}
